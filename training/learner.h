#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "nn/model.h"
#include "training/samples.h"
#include "training/train_config.h"

namespace ninuki {

// Trains a model's weights with LibTorch. One thread may call at a time.
class Learner {
 public:
  // `state` is what `state()` gave when `model` was published, or empty to start afresh from it.
  Learner(const Model& model, const LearnerConfig& config, const Tensors& state = {},
          Device device = Device::kCpu);
  ~Learner();

  // `steps_before` counts the steps of this run, and `age` those of the model's whole lineage.
  // A loss that is not finite throws, and leaves the weights as they were. On the CPU, up to
  // `threads` share the batch.
  void step(std::span<const Sample> batch, int64_t steps_before, int64_t age, int threads = 1);

  // A moving average of the weights. It plays about as well as annealing to a stop would make
  // them, and at any moment.
  Tensors averaged_weights() const;
  // The weights themselves, and the optimizer's moments.
  Tensors state() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ninuki
