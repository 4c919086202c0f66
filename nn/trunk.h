#pragma once

#include <span>

#include "nn/pattern_input.h"

namespace ninuki {

// The trunk's float tensors, or their gradients, laid out as tensor_specs says.
template <class Number>
struct TrunkTensors {
  Number* table;    // [rows, channels], as PatternInput::table_rows counts them.
  Number* context;  // [kContexts, channels]
  Number* depthwise;
  Number* depthwise_bias;
  Number* pointwise;
  Number* pointwise_bias;
  Number* policy;
};
using TrunkWeights = TrunkTensors<const float>;

// The part of the network that works point by point, with the scratch space of one thread.
class Trunk {
 public:
  virtual ~Trunk() = default;

  // Writes a logit for each near point that is empty, at that point's number. `pooled` gets each
  // channel's sum times kSumScale, and then each channel's maximum.
  virtual void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) = 0;
};

}  // namespace ninuki
