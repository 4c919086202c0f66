#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "nn/evaluator.h"

namespace ninuki {

struct Batching {
  int batch = 32;       // The most positions in one run.
  int per_thread = 32;  // What each evaluator asks its caller for.
  // How long a batch that is under three quarters full waits for other threads' positions.
  std::chrono::microseconds deadline{500};
};

// Evaluates positions of one board size. Several threads may call it at once.
using RunBatch = std::function<void(std::span<const Evaluator::Request>)>;

// A network whose evaluators pool their positions. Whoever opens a batch runs it.
std::shared_ptr<const Network> make_batching_network(const Batching& batching, RunBatch run);

}  // namespace ninuki
