#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace ninuki {

// SplitMix64. The standard library's distributions differ between its versions, and a seed must
// give the same games and weights everywhere.
class Random {
 public:
  // Each `stream` of one seed is a sequence of its own.
  constexpr explicit Random(uint64_t seed, uint64_t stream = 0) : state_(mix(seed) ^ stream) {
    state_ = next();
  }

  constexpr uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }

  // From 0 to bound - 1.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(next() % static_cast<uint64_t>(bound));
  }
  // Both ends are included.
  int between(int low, int high) { return low + below(high - low + 1); }

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }
  bool chance(double probability) { return uniform() < probability; }
  double gumbel() { return -std::log(-std::log(uniform())); }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  static constexpr uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;
};

}  // namespace ninuki
