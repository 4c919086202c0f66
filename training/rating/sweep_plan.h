#pragma once

#include <string>
#include <vector>
#include "training/run/run_folder.h"

namespace ninuki {

// One combination of a sweep's values, with a run for each seed.
struct SweepRecipe {
  std::string label;  // "learner.reuse=2 learner.batch=64".
  std::vector<TrainConfig> configs;
  std::vector<RunFolder> runs;
};

using ConfigWith = std::function<TrainConfig(const std::vector<Setting>&)>;

// Every combination of the values, which come with commas between them. The first is the baseline.
// These are user errors: fewer than two recipes, more than 256 runs, two recipes that are the same,
// a key that changes the game or the seed, and a folder that holds a run of another config.
std::vector<SweepRecipe> plan_sweep(const std::vector<Setting>& varied, int seeds,
                                    const Path& folder, const ConfigWith& config_with);

}  // namespace ninuki
