#include "analysis/wording/calibration.h"

#include <algorithm>
#include <cmath>

namespace ninuki {
namespace {

// Near an even game, the log odds are this many times the value's.
constexpr double kSharpness = 2.75;
// They grow by no more than this, since a search is now and then quite wrong.
constexpr double kMostGain = 3.5;
constexpr double kLeastDoubt = 0.001;

}  // namespace

double calibrated_win_rate(float value) {
  if (std::abs(value) >= 1) return value > 0 ? 1 : 0;
  const double log_odds = 2 * std::atanh(double{value});
  const double gain = kMostGain * std::tanh((kSharpness - 1) * log_odds / kMostGain);
  return std::clamp(1 / (1 + std::exp(-log_odds - gain)), kLeastDoubt, 1 - kLeastDoubt);
}

}  // namespace ninuki
