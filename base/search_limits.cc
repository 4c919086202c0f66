#include "base/search_limits.h"

#include <algorithm>

namespace ninuki {

std::optional<double> Limits::time_budget() const {
  if (!clock) return seconds;
  // Games are short and are decided early, and their last moves are proved and take no time.
  constexpr int kMovesToPlanFor = 7;
  // Kept back for pipes and a busy machine.
  const double reserve = std::min(0.1, clock->remaining / 2);
  const double usable = std::max(0.0, 0.95 * clock->remaining - reserve);
  const int moves = clock->moves_to_go > 0 ? clock->moves_to_go : kMovesToPlanFor;
  const double budget = std::min(usable / moves + 0.8 * clock->increment, usable);
  return std::min(budget, seconds.value_or(budget));
}

}  // namespace ninuki
