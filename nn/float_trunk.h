#pragma once

#include <span>

#include "nn/kernel_support.h"
#include "nn/trunk.h"

namespace ninuki {

// The trunk in floats, forward and backward, one position at a time so that all of its
// activations stay in the cache. The weights must outlive it and not change.
class FloatTrunk : public Trunk {
 public:
  FloatTrunk(const Shape& shape, const TrunkWeights& weights);

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override;

  // Adds to `gradients` what follows from the gradients of the outputs of `run`. It runs forward
  // again, which costs less than fetching a whole batch's activations from memory.
  void add_gradients(const PatternInput& input, std::span<const float> of_logits,
                     std::span<const float> of_pooled, const TrunkTensors<float>& gradients);

  // For the kernels. Each layer of activations is [slot, channel].
  struct State {
    Shape shape;
    TrunkWeights weights;
    Aligned<float> transposed_pointwise;
    Aligned<float> features;  // One layer before each block, and one after the last.
    Aligned<float> inner;     // One layer inside each block.
    Aligned<float> feature_gradient;
    Aligned<float> inner_gradient;
  };

 private:
  State state_;
};

}  // namespace ninuki
