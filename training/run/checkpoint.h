#pragma once

#include <string>

#include "nn/model/model.h"
#include "training/run/metrics.h"

namespace ninuki {

// All that a run needs to go on, but for its games. It is one file, so that a crash cannot tear it.
struct Checkpoint {
  Model model;      // The generation's published model.
  Tensors learner;  // From Learner::state; empty at generation 0.
  // The generation's line of metrics.jsonl, which holds the counters; empty at generation 0.
  std::string metrics;

  Counters counters() const { return metrics.empty() ? Counters() : counters_in(metrics); }

  std::string encode() const;
  static Checkpoint load(const Path& path);
};

}  // namespace ninuki
