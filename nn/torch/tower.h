#pragma once

#include <memory>

#include "nn/evaluator.h"

namespace ninuki {

// The usual network for such games, a residual tower of 3x3 convolutions, with random weights.
// `bench` measures ours against it. It runs batches of 32 on the calling thread alone.
std::unique_ptr<Evaluator> make_untrained_tower(int blocks, int channels);

}  // namespace ninuki
