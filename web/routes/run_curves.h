#pragma once

#include "base/json.h"
#include "training/run/run_folder.h"

namespace ninuki {

// A run's metrics and ratings, ready to draw. However long the run, neighbouring generations are
// averaged down to a few hundred points.
Json curves_of(const RunFolder& run);

}  // namespace ninuki
