#pragma once

#include <cstdint>
#include <memory>

#include "nn/device.h"
#include "nn/evaluator.h"
#include "nn/model/model.h"

namespace ninuki {

enum class Arithmetic : uint8_t {
  kInteger,  // The fastest.
  kFloat,    // The learner's own kernels.
  kPlain,    // Eigen alone: the reference.
};

// Derives the model's tables, which takes some tens of milliseconds. `arithmetic` is for the
// pattern network, and `device` for the tower.
std::shared_ptr<const Network> make_network(const Model& model,
                                            Arithmetic arithmetic = Arithmetic::kInteger,
                                            Device device = Device::kAuto);

// For weights from outside. It is a user error if, on the positions of a few made-up games, their
// output is not finite, or the integer evaluator that searches use is far from the floats.
void check_weights_run(const Model& model);

}  // namespace ninuki
