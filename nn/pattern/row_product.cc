#include "nn/pattern/row_product.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/pattern/row_product.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Does as many tiles of columns as fit from `column` on, and returns the first that is left.
template <size_t kVectors, class Tag>
size_t add_tiles(Tag tag, std::span<const float> in, const float* matrix, std::span<float> out,
                 size_t column) {
  constexpr size_t kLanes = hn::MaxLanes(Tag());
  for (; column + kVectors * kLanes <= out.size(); column += kVectors * kLanes) {
    hn::Vec<Tag> sums[kVectors];
    for (size_t v = 0; v < kVectors; ++v) sums[v] = hn::LoadU(tag, &out[column + v * kLanes]);
    for (size_t i = 0; i < in.size(); ++i) {
      const auto factor = hn::Set(tag, in[i]);
      const float* row = matrix + i * out.size() + column;
#pragma GCC unroll 8
      for (size_t v = 0; v < kVectors; ++v) {
        // Not MulAdd, which only some processors fuse.
        sums[v] = hn::Add(sums[v], hn::Mul(factor, hn::LoadU(tag, row + v * kLanes)));
      }
    }
    for (size_t v = 0; v < kVectors; ++v) hn::StoreU(sums[v], tag, &out[column + v * kLanes]);
  }
  return column;
}

void add_all_tiles(std::span<const float> in, const float* matrix, std::span<float> out) {
  const hn::ScalableTag<float> floats;
  size_t column = add_tiles<8>(floats, in, matrix, out, 0);
  column = add_tiles<4>(floats, in, matrix, out, column);
  column = add_tiles<2>(floats, in, matrix, out, column);
  column = add_tiles<1>(floats, in, matrix, out, column);
  add_tiles<1>(hn::CappedTag<float, 1>(), in, matrix, out, column);
}

}  // namespace
}  // namespace ninuki::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninuki {

HWY_EXPORT(add_all_tiles);

void add_row_product(std::span<const float> in, const float* matrix, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(add_all_tiles)(in, matrix, out);
}

}  // namespace ninuki
#endif
