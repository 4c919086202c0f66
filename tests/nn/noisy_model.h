#pragma once

#include "base/random.h"
#include "nn/model/model.h"

namespace ninuki::testing {

// New weights have zero biases and never reach the caps. These do, so that mistakes there show.
inline Model noisy_model(const Rules& rules, const Shape& shape) {
  Model model = Model::random(rules, shape, 1);
  Random random(2);
  for (auto& [name, tensor] : model.weights) {
    for (float& value : tensor.values) value += 0.04F * static_cast<float>(random.normal());
  }
  if (shape.architecture == Architecture::kTower) return model;
  model.weights["trunk.context"].values[0] = kFeatureCap;
  if (shape.architecture == Architecture::kGated) {
    model.weights["trunk.context"].values[1] = -kInnerCap;
    model.weights["trunk.message_bias"].values[1] = kInnerCap;
  } else {
    model.weights["trunk.depthwise_bias"].values[1] = kInnerCap;
  }
  return model;
}

}  // namespace ninuki::testing
