#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "nn/model/model.h"
#include "training/config/train_config.h"
#include "training/samples/losses.h"
#include "training/samples/samples.h"

namespace ninuki {

// Trains a model's weights with LibTorch. One thread may call at a time.
class Learner {
 public:
  // `state` is what `state()` gave when `model` was published, or empty to start afresh from it.
  Learner(const Model& model, const LearnerConfig& config, const Tensors& state = {},
          Device device = Device::kCpu);
  ~Learner();

  // `steps_before` counts the steps of this run, and `age` those of the model's whole lineage.
  // The rate is multiplied by `annealing`. It returns the batch's losses before the step. One that
  // is not finite throws, and leaves the weights as they were. On the CPU, up to `threads` share
  // the batch.
  Losses step(std::span<const Sample> batch, int64_t steps_before, int64_t age, int threads = 1,
              double annealing = 1);

  // A moving average of the weights, which is fit to play at any moment.
  Tensors averaged_weights() const;
  // The share of the blocks' units that took no gradient from the last batch. NaN before the first.
  double dead_units() const;
  // The weights themselves, and the optimizer's moments.
  Tensors state() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ninuki
