#pragma once

#include <string>
#include <utility>
#include <vector>

#include "training/rating/rating_curves.h"

namespace ninuki {

// An SVG of Elo against CPU time: a line with its interval for each run, in one colour for each
// group, and a level line for each named player that has no time of its own.
std::string rating_chart(const std::vector<RatingCurve>& curves,
                         const std::vector<std::pair<std::string, double>>& levels,
                         const std::string& title);

}  // namespace ninuki
