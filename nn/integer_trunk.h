#pragma once

#include <cstdint>
#include <span>

#include "nn/integer_weights.h"
#include "nn/trunk.h"

namespace ninuki {

// The trunk in 8 and 16 bits. Every instruction set gives the very same numbers.
// The weights must outlive it.
class IntegerTrunk : public Trunk {
 public:
  explicit IntegerTrunk(const IntegerWeights& weights);

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override;

 private:
  const IntegerWeights& weights_;
  Aligned<int16_t> features_;
  Aligned<uint8_t> inner_;
};

}  // namespace ninuki
