#pragma once

#include "cli/common/command.h"
#include "training/learner/fit.h"

namespace ninuki {

// What `fit` and `train --learn-from FILE` share.

// Each source is a run, a file of records or exported samples.
FitData read_sources(const std::vector<std::string>& sources, const Arguments& arguments,
                     const TrainConfig& config);

Fitted fit_with_progress(const FitPlan& plan, const FitData& data, const std::stop_token& stop);

}  // namespace ninuki
