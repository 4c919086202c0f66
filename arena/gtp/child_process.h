#pragma once

#include <sys/types.h>

#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/stopwatch.h"

namespace ninuki {

// A shell command that we talk to in lines. It and whatever it starts are killed when this object
// goes, and also if we die, even by SIGKILL.
class ChildProcess {
 public:
  static constexpr size_t kLongestLine = 1 << 16;

  enum class Status : uint8_t { kOk, kLate, kClosed, kTooLong };

  // How long to wait.
  struct Deadline {
    double seconds;
    std::stop_token stop;
    Stopwatch watch;

    bool has_passed() const { return watch.seconds() >= seconds || stop.stop_requested(); }
  };

  explicit ChildProcess(const std::string& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  Status write(std::string_view text, const Deadline& deadline);
  // Without its line break.
  Status read_line(std::string& line, const Deadline& deadline);

 private:
  pid_t pid_ = 0;
  Descriptor input_;
  Descriptor input_kept_open_;  // So that writing to a dead child raises no SIGPIPE.
  Descriptor output_;
  Descriptor lifeline_;
  std::string unread_;
};

}  // namespace ninuki
