#include "nn/pattern/integer_weights.h"

#include <algorithm>
#include <cmath>
#include <vector>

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

float range_of(const float* values, size_t count) {
  float range = kLeastRange;
  for (size_t i = 0; i < count; ++i) range = std::max(range, std::abs(values[i]));
  return range;
}

// How one input of a layer is held in a byte.
struct ByteScale {
  float one;
  int zero = 0;
};

constexpr float kEightBits = 127;
constexpr float kSevenBits = 63;
// No byte is further than this from the middle, so a sum over weights whose sizes add up to less
// than twice this is within 16 bits of its middle.
constexpr int kMiddleByte = 128;

// Which of an output's int16 sums an input goes to.
size_t run_sum_of(size_t input) { return input / IntegerLayer::kRun * 2 + input % 4 / 2; }

bool runs_fit(const std::vector<float>& column, float one) {
  std::vector<int> sizes(run_sum_of(column.size()));
  for (size_t in = 0; in < column.size(); ++in) {
    sizes[run_sum_of(in)] += std::abs(nearest(column[in] * one, kSevenBits));
  }
  return std::ranges::max(sizes) < 2 * kMiddleByte;
}

// What 1.0 becomes among one output's weights.
float weight_one(const std::vector<float>& column, float largest_weight) {
  float one = largest_weight / range_of(column.data(), column.size());
  while (largest_weight == kSevenBits && !runs_fit(column, one)) one *= 0.98F;
  return one;
}

// Each sum starts as far below zero as it would rise if all its bytes were the middle one. The bias
// makes up for that.
void add_run_starts(IntegerLayer& layer, size_t inputs, size_t outputs) {
  layer.run_starts.resize(layer.weights.size() / IntegerLayer::kRun * 2);
  layer.bias_after_runs = layer.bias;
  for (size_t in = 0; in < layer.weights.size() / outputs; ++in) {
    const size_t sum = run_sum_of(in);
    for (size_t out = 0; out < outputs; ++out) {
      const int middle = layer.weights[in / 4 * 4 * outputs + out * 4 + in % 4] * kMiddleByte;
      int16_t& start = layer.run_starts[(sum / 2 * outputs + out) * 2 + sum % 2];
      start = static_cast<int16_t>(start - middle);
      layer.bias_after_runs[in / inputs * outputs + out] += middle;
    }
  }
}

// `largest_weight` is the most that a weight becomes, and `output_one` what 1.0 does.
IntegerLayer integer_layer(const float* matrices, const float* biases, size_t blocks,
                           const std::vector<ByteScale>& inputs, size_t outputs,
                           float largest_weight, float output_one) {
  const float input_one = inputs.front().one;
  IntegerLayer layer;
  layer.weights.resize(blocks * inputs.size() * outputs);
  std::vector<float> column(inputs.size());
  for (size_t block = 0; block < blocks; ++block) {
    const size_t first = block * inputs.size();
    for (size_t out = 0; out < outputs; ++out) {
      for (size_t in = 0; in < inputs.size(); ++in) {
        column[in] = matrices[(first + in) * outputs + out] * (input_one / inputs[in].one);
      }
      const float one = weight_one(column, largest_weight);
      int bias = nearest(biases[block * outputs + out] * one * input_one, 0x1p30F);
      for (size_t in = 0; in < inputs.size(); ++in) {
        const int weight = nearest(column[in] * one, largest_weight);
        layer.weights[(first + in / 4 * 4) * outputs + out * 4 + in % 4] =
            static_cast<int8_t>(weight);
        bias -= weight * inputs[in].zero;
      }
      layer.bias.push_back(bias);
      layer.scale.push_back(output_one / (one * input_one));
    }
  }
  if (largest_weight == kSevenBits) add_run_starts(layer, inputs.size(), outputs);
  return layer;
}

void convert_depthwise_blocks(IntegerWeights& weights, const TrunkWeights& floats) {
  const size_t width = weights.shape.channels;
  const size_t blocks = weights.shape.blocks;
  constexpr float kOne = IntegerWeights::kFeatureOne;
  weights.table = fixed_point(floats.table, kTableRows * width, kOne);
  weights.context = fixed_point(floats.context, kContexts * width, kOne);
  weights.depthwise = fixed_point(floats.depthwise, blocks * 9 * width, IntegerWeights::kTapOne);
  weights.depthwise_bias =
      fixed_point(floats.depthwise_bias, blocks * width, IntegerWeights::kTapSumOne);
  const std::vector<ByteScale> inputs(width, {.one = IntegerWeights::kInnerOne});
  weights.pointwise = integer_layer(floats.pointwise, floats.pointwise_bias, blocks, inputs, width,
                                    kEightBits, kOne);
}

void convert_gated_blocks(IntegerWeights& weights, const TrunkWeights& floats) {
  const size_t width = weights.shape.channels;
  const size_t table_width = weights.shape.table_width();
  const size_t blocks = weights.shape.blocks;
  constexpr float kOne = IntegerWeights::kStreamOne;
  weights.table = fixed_point(floats.table, kTableRows * table_width, kOne);
  for (size_t row = 0; row < kTableRows; ++row) {
    for (size_t at = row * table_width + width; at < (row + 1) * table_width; ++at) {
      const float gate = kGateAtRest + floats.table[at];
      weights.table[at] = static_cast<int16_t>(nearest(gate * IntegerWeights::kGateOne, 32767));
    }
  }
  weights.context = fixed_point(floats.context, kContexts * width, kOne);
  weights.depthwise =
      fixed_point(floats.depthwise, blocks * kReach * kMessages, IntegerWeights::kTapOne);
  constexpr ByteScale kSigned = {IntegerWeights::kSignedByteOne, IntegerWeights::kSignedByteZero};
  weights.message =
      integer_layer(floats.message, floats.message_bias, blocks, std::vector(width, kSigned),
                    kMessages, kSevenBits, IntegerWeights::kSentOne);
  std::vector<ByteScale> inner(kMessages, {.one = IntegerWeights::kSentByteOne});
  if (weights.shape.has_broadcast()) {
    const std::vector<float> no_bias(blocks * width);
    weights.broadcast =
        integer_layer(floats.broadcast, no_bias.data(), blocks, inner, width, kSevenBits, kOne);
  }
  inner.resize(2 * inner.size(), kSigned);
  weights.pointwise = integer_layer(floats.pointwise, floats.pointwise_bias, blocks, inner, width,
                                    kSevenBits, kOne);
}

}  // namespace

IntegerWeights::IntegerWeights(const Shape& trunk_shape, const TrunkWeights& floats)
    : shape(trunk_shape) {
  if (shape.architecture == Architecture::kGated) {
    convert_gated_blocks(*this, floats);
  } else {
    convert_depthwise_blocks(*this, floats);
  }
  const size_t width = shape.channels;
  // Ten bits, times features of 14, summed over 128 channels, fit in 31.
  const float policy_one = 1023 / range_of(floats.policy, width);
  policy = fixed_point(floats.policy, width, policy_one);
  policy_scale = 1 / (policy_one * kFeatureOne);
}

}  // namespace ninuki
