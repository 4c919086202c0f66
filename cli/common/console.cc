#include "cli/common/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace ninuki {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

bool can_redraw() {
  const char* term = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

size_t columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console() : is_terminal_(can_redraw()) {}

void Console::note(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  std::cerr << (status_.empty() ? "" : kEraseLine) + line + '\n' + status_;
}

void Console::show_status(std::optional<double> progress, const std::string& text) {
  constexpr size_t kBar = 16;
  const std::scoped_lock lock(mutex_);
  if (since_status_.seconds() < (is_terminal_ ? 0.1 : 10)) return;
  since_status_ = Stopwatch();
  const double done = std::clamp(progress.value_or(0), 0.0, 1.0);
  const std::string line = progress ? formatted("{:3.0f}%  {}", 100 * done, text) : text;
  if (!is_terminal_) {
    std::cerr << line + '\n';
    return;
  }
  const std::string bar(static_cast<size_t>(done * kBar), '#');
  // A line that wrapped could not be erased.
  status_ = (progress ? formatted("[{:.<{}}] {}", bar, kBar, line) : line).substr(0, columns() - 1);
  std::cerr << kEraseLine + status_;
}

void Console::clear_status() {
  const std::scoped_lock lock(mutex_);
  if (!status_.empty()) std::cerr << kEraseLine;
  status_.clear();
}

std::string clock_time(double seconds) {
  const int64_t whole = std::llround(seconds);
  if (whole < 3600) return formatted("{}:{:02}", whole / 60, whole % 60);
  return formatted("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string to_string(const EloEstimate& estimate) {
  return formatted("{:+} ({:+} to {:+})", std::lround(estimate.elo), std::lround(estimate.low),
                   std::lround(estimate.high));
}

std::string percent(double share) {
  return std::isfinite(share) ? formatted("{:.1f}%", 100 * share) : "-";
}

}  // namespace ninuki
