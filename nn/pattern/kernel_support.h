#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <memory>

#include "core/point.h"

namespace ninuki {

// A vector that starts on a cache line.
template <class Number>
using Aligned = hwy::AlignedVector<Number>;

// Rows in a layer of activations: the zeros, every point, and room for a last tile to overrun.
inline constexpr size_t kSlots = 1 + kMaxPoints + 8;

// A trunk that is compiled for so many channels, so that its loops over them unroll.
template <class Base, template <size_t> class Sized, class... Args>
std::unique_ptr<Base> make_for_width(int channels, const Args&... args) {
  if (channels == 32) return std::make_unique<Sized<32>>(args...);
  if (channels == 64) return std::make_unique<Sized<64>>(args...);
  if (channels == 96) return std::make_unique<Sized<96>>(args...);
  return std::make_unique<Sized<128>>(args...);
}

}  // namespace ninuki
