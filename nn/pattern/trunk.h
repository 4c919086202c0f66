#pragma once

#include <span>

#include "nn/pattern/pattern_input.h"

namespace ninuki {

// The trunk's float tensors, or their gradients, laid out as tensor_specs says. Those that an
// architecture lacks are null.
template <class Number>
struct TrunkTensors {
  Number* table;    // [rows, Shape::table_width], as PatternInput::table_rows counts them.
  Number* context;  // [kContexts, channels]
  Number* message;
  Number* message_bias;
  Number* depthwise;
  Number* depthwise_bias;
  Number* broadcast;
  Number* pointwise;
  Number* pointwise_bias;
  Number* policy;

  // The rest are a model's own tensors, which `find` gives by name.
  template <class Find>
  static TrunkTensors of(Number* table, Number* context, const Find& find) {
    return {table,
            context,
            find("trunk.message"),
            find("trunk.message_bias"),
            find("trunk.depthwise"),
            find("trunk.depthwise_bias"),
            find("trunk.broadcast"),
            find("trunk.pointwise"),
            find("trunk.pointwise_bias"),
            find("policy.weight")};
  }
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
