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

}  // namespace ninuki
