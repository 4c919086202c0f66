#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "web/routes/routes.h"

namespace ninuki {

// A job on a thread of its own, so that the connection's thread is free to notice a closed tab.
// Destroying it stops the job, and waits for that.
class RunningJob {
 public:
  explicit RunningJob(Job job);

  // The lines since the last call, after a short wait if there are none; nothing once the job has
  // ended. If it failed, its last line has the `error`.
  std::optional<std::string> take_lines();

 private:
  void emit(const Json& line);

  std::mutex mutex_;  // For the next three.
  std::condition_variable changed_;
  std::string lines_;
  bool has_ended_ = false;
  std::jthread thread_;
};

}  // namespace ninuki
