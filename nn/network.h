#pragma once

#include <cstdint>
#include <memory>

#include "nn/evaluator.h"
#include "nn/model.h"

namespace ninuki {

enum class Arithmetic : uint8_t {
  kInteger,  // The fastest.
  kFloat,    // The learner's own kernels.
  kPlain,    // Eigen alone: the reference.
};

// Derives the model's tables, which takes some tens of milliseconds.
std::shared_ptr<const Network> make_network(const Model& model,
                                            Arithmetic arithmetic = Arithmetic::kInteger);

}  // namespace ninuki
