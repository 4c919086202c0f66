#pragma once

#include <memory>

#include "nn/device.h"
#include "nn/evaluator.h"
#include "nn/model/model.h"

// What a program gains by linking //nn/torch. Without it, weak definitions refuse with the remedy.
namespace ninuki {

// A GPU that is not there is a user error.
void require_gpu();

std::shared_ptr<const Network> make_tower_network(const Model& model, Device device);

}  // namespace ninuki
