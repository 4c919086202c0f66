#pragma once

#include <cstdint>

#include "nn/kernel_support.h"
#include "nn/trunk.h"

namespace ninuki {

// The trunk's weights in fixed point, derived from the floats when a model is loaded.
struct IntegerWeights {
  // What 1.0 is in each kind of number.
  static constexpr int kFeatureOne = 2048;  // int16
  static constexpr int kTapOne = 4096;      // int16
  static constexpr int kTapSumOne = kFeatureOne * kTapOne >> 15;
  // uint8, but at most 127: AVX2 adds two products in 16 bits.
  static constexpr int kInnerOne = 32;

  IntegerWeights(const Shape& trunk_shape, const TrunkWeights& floats);

  Shape shape;
  Aligned<int16_t> table;
  Aligned<int16_t> context;
  Aligned<int16_t> depthwise;
  Aligned<int16_t> depthwise_bias;
  // [block, input / 4, output, input % 4], with a scale for each output.
  Aligned<int8_t> pointwise;
  Aligned<int32_t> pointwise_bias;
  Aligned<float> pointwise_scale;  // From a sum to a feature.
  Aligned<int16_t> policy;
  float policy_scale;  // From a sum to a logit.
};

}  // namespace ninuki
