#include "nn/integer_weights.h"

#include <algorithm>
#include <cmath>

namespace ninuki {
namespace {

// Keeps a row of zeros from being divided by zero, and its bias within 32 bits.
constexpr float kLeastRange = 1e-3F;

int nearest(float value, float limit) {
  const float held = std::clamp(value, -limit, limit);
  return static_cast<int>(held + std::copysign(0.5F, held));
}

Aligned<int16_t> fixed_point(const float* values, size_t count, float one) {
  Aligned<int16_t> numbers(count);
  for (size_t i = 0; i < count; ++i) {
    numbers[i] = static_cast<int16_t>(nearest(values[i] * one, 32767));
  }
  return numbers;
}

float range_of(const float* values, size_t count, size_t step) {
  float range = kLeastRange;
  for (size_t i = 0; i < count; ++i) range = std::max(range, std::abs(values[i * step]));
  return range;
}

}  // namespace

IntegerWeights::IntegerWeights(const Shape& trunk_shape, const TrunkWeights& floats)
    : shape(trunk_shape) {
  const size_t width = shape.channels;
  const size_t blocks = shape.blocks;
  table = fixed_point(floats.table, kTableRows * width, kFeatureOne);
  context = fixed_point(floats.context, kContexts * width, kFeatureOne);
  depthwise = fixed_point(floats.depthwise, blocks * 9 * width, kTapOne);
  depthwise_bias = fixed_point(floats.depthwise_bias, blocks * width, kTapSumOne);

  pointwise.resize(blocks * width * width);
  for (size_t block = 0; block < blocks; ++block) {
    for (size_t out = 0; out < width; ++out) {
      const float* column = floats.pointwise + block * width * width + out;
      const float one = 127 / range_of(column, width, width);
      for (size_t in = 0; in < width; ++in) {
        pointwise[(block * width + in / 4 * 4) * width + out * 4 + in % 4] =
            static_cast<int8_t>(nearest(column[in * width] * one, 127));
      }
      const float bias = floats.pointwise_bias[block * width + out];
      pointwise_bias.push_back(nearest(bias * one * kInnerOne, 0x1p30F));
      pointwise_scale.push_back(kFeatureOne / (one * kInnerOne));
    }
  }

  // Ten bits, times features of 14, summed over 128 channels, fit in 31.
  const float policy_one = 1023 / range_of(floats.policy, width, 1);
  policy = fixed_point(floats.policy, width, policy_one);
  policy_scale = 1 / (policy_one * kFeatureOne);
}

}  // namespace ninuki
