#pragma once

#include <iostream>
#include <mutex>
#include <optional>
#include <string>

#include "arena/match/statistics.h"
#include "base/format.h"
#include "base/json.h"
#include "base/stopwatch.h"
#include "cli/common/command.h"

namespace ninuki {

// A line of results.
template <class... Args>
void print(std::format_string<const Args&...> line, const Args&... args) {
  std::cout << formatted(line, args...) << '\n';
}

// A command's result: one JSON object under --json, and otherwise the line.
template <class... Args>
void report(const Arguments& arguments, const Json& json, std::format_string<const Args&...> line,
            const Args&... args) {
  print("{}", arguments.json() ? to_line(json) : formatted(line, args...));
}

// Progress, on standard error. A terminal gets a status that is redrawn in place, and a pipe a
// plain line now and then. Any thread may call.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { clear_status(); }

  bool is_terminal() const { return is_terminal_; }

  // A line that stays.
  void note(const std::string& line);
  // Work that has no end has no `progress`.
  void show_status(std::optional<double> progress, const std::string& text);
  void clear_status();

 private:
  const bool is_terminal_;
  std::mutex mutex_;  // Guards the rest.
  std::string status_;
  Stopwatch since_status_;
};

// "4:05", or "1:04:05".
std::string clock_time(double seconds);
// "+120 (+85 to +158)".
std::string to_string(const EloEstimate& estimate);
// "-" for a number that is not known.
std::string percent(double share);

}  // namespace ninuki
