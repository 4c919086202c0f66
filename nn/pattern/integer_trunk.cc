#include "nn/pattern/integer_trunk.h"

// Highway compiles this file once for each instruction set, and with it the two trunks.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/pattern/integer_trunk.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "nn/pattern/depthwise_integer_trunk-inl.h"
#include "nn/pattern/gated_integer_trunk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE {
namespace {

std::unique_ptr<Trunk> make_integer_kernels(const IntegerWeights& weights) {
  return weights.shape.architecture == Architecture::kGated
             ? make_for_width<Trunk, integers::GatedIntegerTrunk>(weights.shape.channels, weights)
             : make_for_width<Trunk, integers::DepthwiseIntegerTrunk>(weights.shape.channels,
                                                                      weights);
}

}  // namespace
}  // namespace ninuki::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninuki {

HWY_EXPORT(make_integer_kernels);

std::unique_ptr<Trunk> make_integer_trunk(const IntegerWeights& weights) {
  return HWY_DYNAMIC_DISPATCH(make_integer_kernels)(weights);
}

}  // namespace ninuki
#endif
