#include "cli/inputs/stopping.h"

namespace ninuki {

Stopping stopping_of(const Arguments& arguments, const std::string& counted,
                     std::optional<double> usual_minutes) {
  constexpr double kMostMinutes = 1e7;
  int64_t count = -1;
  double cpu_minutes = -1;
  Fields until;
  until.add(counted, count, 0, int64_t{1} << 40, "");
  until.add("cpu-minutes", cpu_minutes, 0.0, kMostMinutes, "");
  until.apply(arguments.settings("--until"));

  Stopping stopping;
  if (count >= 0) stopping.total_count = count;
  if (cpu_minutes >= 0) stopping.total_cpu_seconds = 60 * cpu_minutes;
  std::optional<double> minutes = arguments.number("--minutes", 0, kMostMinutes);
  if (!minutes && !arguments.has("--until")) minutes = usual_minutes;
  if (minutes) stopping.more_seconds = 60 * *minutes;
  return stopping;
}

}  // namespace ninuki
