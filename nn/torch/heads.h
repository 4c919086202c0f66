#pragma once

#include "nn/torch/trainable.h"

namespace ninuki {

// What the heads should say of a batch.
struct Targets {
  at::Tensor policy;      // [boards, kMaxPoints] shares; all zero where a board has no policy.
  at::Tensor win_chance;  // [boards], for the side to move.
};

// Cross-entropies, summed over the boards. `total` is what the learner descends.
struct BatchLosses {
  at::Tensor policy;
  at::Tensor value;
  at::Tensor total;
};

BatchLosses losses_of(const Prediction& prediction, const Targets& targets, double value_weight);

}  // namespace ninuki
