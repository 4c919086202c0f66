#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "core/point.h"

namespace ninuki {

// Highway has one, but in its compiled library, which there is none of for WebAssembly.
template <class Number>
struct CacheLineAllocator {
  using value_type = Number;
  static constexpr std::align_val_t kAlignment{64};

  CacheLineAllocator() = default;
  template <class Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  Number* allocate(size_t count) {
    return static_cast<Number*>(::operator new(count * sizeof(Number), kAlignment));
  }
  void deallocate(Number* numbers, size_t /*count*/) { ::operator delete(numbers, kAlignment); }
  bool operator==(const CacheLineAllocator&) const = default;
};

// A vector that starts on a cache line.
template <class Number>
using Aligned = std::vector<Number, CacheLineAllocator<Number>>;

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
