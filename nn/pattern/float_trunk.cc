#include "nn/pattern/float_trunk.h"

// Highway compiles this file once for each instruction set, and with it the two trunks.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/pattern/float_trunk.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "nn/pattern/depthwise_float_trunk-inl.h"
#include "nn/pattern/gated_float_trunk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE {
namespace {

std::unique_ptr<FloatTrunk> make_float_kernels(const Shape& shape, const TrunkWeights& weights) {
  return shape.architecture == Architecture::kGated
             ? make_for_width<FloatTrunk, floats::GatedFloatTrunk>(shape.channels, shape, weights)
             : make_for_width<FloatTrunk, floats::DepthwiseFloatTrunk>(shape.channels, shape,
                                                                       weights);
}

}  // namespace
}  // namespace ninuki::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninuki {

HWY_EXPORT(make_float_kernels);

std::unique_ptr<FloatTrunk> make_float_trunk(const Shape& shape, const TrunkWeights& weights) {
  return HWY_DYNAMIC_DISPATCH(make_float_kernels)(shape, weights);
}

}  // namespace ninuki
#endif
