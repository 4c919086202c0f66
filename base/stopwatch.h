#pragma once

#include <cstdint>
#include <ctime>

namespace ninuki {

// Seconds since it was made.
class Stopwatch {
 public:
  enum class Kind : uint8_t {
    kWall = CLOCK_MONOTONIC,
    kProcessCpu = CLOCK_PROCESS_CPUTIME_ID,
    kThreadCpu = CLOCK_THREAD_CPUTIME_ID,
  };

  Stopwatch() : Stopwatch(Kind::kWall) {}
  explicit Stopwatch(Kind kind) : kind_(kind), start_(now()) {}

  double seconds() const { return now() - start_; }

 private:
  double now() const {
    timespec time{};
    clock_gettime(static_cast<clockid_t>(kind_), &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  Kind kind_;
  double start_;
};

}  // namespace ninuki
