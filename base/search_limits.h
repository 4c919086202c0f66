#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

namespace ninuki {

// One side's clock as it stands, in seconds.
struct Clock {
  double remaining = 0;
  double increment = 0;
  int moves_to_go = 0;  // Before the clock is filled again; 0 if it never is.
};

// When a search stops: at the first of these that is set and reached.
struct Limits {
  std::optional<int64_t> visits;  // New playouts, the root's own evaluation counted.
  std::optional<double> seconds;
  std::optional<Clock> clock;
  std::stop_token stop;

  // The seconds to spend on this move, if time is limited.
  std::optional<double> time_budget() const;
};

}  // namespace ninuki
