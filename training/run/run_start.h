#pragma once

#include <optional>

#include "training/run/run_folder.h"

namespace ninuki {

// Random weights, or `init` made over for the config. One of another shape is a user error.
Model first_model(const TrainConfig& config, const std::optional<Model>& init);

// The checkpoint to go on from: the folder's, or a first one from `init` or from random weights.
// A config or an `init` that does not fit the run is a user error. Hold the folder's lock.
Checkpoint start_or_resume(const RunFolder& folder, const TrainConfig& config,
                           const std::optional<Model>& init, const Notify& notify);

}  // namespace ninuki
