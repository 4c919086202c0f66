#pragma once

#include <cstdint>

#include "nn/model/model.h"

namespace ninuki {

struct Scaling {
  double one_thread = 0;
  double all_threads = 0;
};

// Rates a second, on one thread unless they say otherwise.
struct BenchmarkResult {
  double moves = 0;
  double evaluations = 0;
  double float_evaluations = 0;
  double tower_evaluations = 0;
  double samples = 0;
  Scaling playouts;
  Scaling games;
  uint64_t signature = 0;  // Of fixed searches. It changes if and only if their results do.
};

// Times each part on positions from the model's own games, in some 15 seconds.
BenchmarkResult run_benchmark(const Model& model, int threads, uint64_t seed);

}  // namespace ninuki
