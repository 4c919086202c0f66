#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>

#include "core/point.h"

namespace ninuki {

// A vector that starts on a cache line.
template <class Number>
using Aligned = hwy::AlignedVector<Number>;

// Rows in a layer of activations: the zeros, every point, and room for a last tile to overrun.
inline constexpr size_t kSlots = 1 + kMaxPoints + 8;

// Calls `kernel.operator()<channels>()`, so that loops over channels unroll.
template <class Kernel>
auto with_width(int channels, const Kernel& kernel) {
  switch (channels) {
    case 32:
      return kernel.template operator()<32>();
    case 64:
      return kernel.template operator()<64>();
    case 96:
      return kernel.template operator()<96>();
    default:
      return kernel.template operator()<128>();
  }
}

}  // namespace ninuki
