#pragma once

#include <memory>
#include <span>

#include "nn/pattern/kernel_support.h"
#include "nn/pattern/trunk.h"

namespace ninuki {

// A trunk in floats, forward and backward, one position at a time so that all of its activations
// stay in the cache. The weights must outlive it and not change.
class FloatTrunk : public Trunk {
 public:
  // Adds to `gradients` what follows from the gradients of the outputs of `run`. It runs forward
  // again, which costs less than fetching a whole batch's activations from memory.
  virtual void add_gradients(const PatternInput& input, std::span<const float> of_logits,
                             std::span<const float> of_pooled,
                             const TrunkTensors<float>& gradients) = 0;
};

std::unique_ptr<FloatTrunk> make_float_trunk(const Shape& shape, const TrunkWeights& weights);

// Of each block's matrix.
inline Aligned<float> transposed(const float* matrices, size_t blocks, size_t rows,
                                 size_t columns) {
  Aligned<float> result;
  result.reserve(blocks * rows * columns);
  for (size_t block = 0; block < blocks; ++block) {
    for (size_t column = 0; column < columns; ++column) {
      for (size_t row = 0; row < rows; ++row) {
        result.push_back(matrices[(block * rows + row) * columns + column]);
      }
    }
  }
  return result;
}

}  // namespace ninuki
