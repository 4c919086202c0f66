#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/common/command.h"

namespace ninuki {

// What --minutes and --until ask of work that can be resumed. It stops at the first that is set.
struct Stopping {
  std::optional<double> more_seconds;
  std::optional<int64_t> total_count;
  std::optional<double> total_cpu_seconds;
};

// `counted` is the key of --until beside cpu-minutes. `usual_minutes` applies with neither flag.
Stopping stopping_of(const Arguments& arguments, const std::string& counted,
                     std::optional<double> usual_minutes);

}  // namespace ninuki
