#pragma once

#include <cstdint>

#include "nn/pattern/kernel_support.h"
#include "nn/pattern/trunk.h"

namespace ninuki {

// A matrix for each block, from bytes to int16.
struct IntegerLayer {
  Aligned<int8_t> weights;  // [block, input / 4, output, input % 4]
  Aligned<int32_t> bias;
  Aligned<float> scale;  // From a sum to the output, for each output.

  // With weights of seven bits, each run of so many inputs can be added up in two int16: one for
  // the first pair of every four inputs, and one for the second. From these starts, neither can end
  // out of range.
  static constexpr size_t kRun = 32;
  Aligned<int16_t> run_starts;  // [block, input / kRun, output, 2]
  Aligned<int32_t> bias_after_runs;
};

// The trunk's weights in fixed point, derived from the floats when a model is loaded. AVX2 adds two
// products of bytes in 16 bits, so either the activations or the weights have only seven bits.
struct IntegerWeights {
  // What 1.0 is in each kind of number.
  static constexpr int kFeatureOne = 2048;  // int16
  static constexpr int kTapOne = 4096;      // int16
  // In the pattern network:
  static constexpr int kTapSumOne = kFeatureOne * kTapOne >> 15;
  static constexpr int kInnerOne = 32;  // uint8, at most 127
  // In the gated one:
  static constexpr int kStreamOne = 1024;    // int16: the features, which have no cap until the end
  static constexpr int kGateOne = 4096;      // int16
  static constexpr int kSentOne = 4096;      // int16
  static constexpr int kSentByteOne = 64;    // uint8
  static constexpr int kSignedByteOne = 32;  // uint8, counted from kSignedByteZero
  static constexpr int kSignedByteZero = 128;

  IntegerWeights(const Shape& trunk_shape, const TrunkWeights& floats);

  Shape shape;
  Aligned<int16_t> table;
  Aligned<int16_t> context;
  IntegerLayer message;
  Aligned<int16_t> depthwise;
  Aligned<int16_t> depthwise_bias;
  IntegerLayer broadcast;
  IntegerLayer pointwise;
  Aligned<int16_t> policy;
  float policy_scale;  // From a sum to a logit.
};

}  // namespace ninuki
