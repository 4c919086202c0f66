#include "web/server/running_job.h"

#include <chrono>
#include <utility>

namespace ninuki {

RunningJob::RunningJob(Job job)
    : thread_([this, job = std::move(job)](const std::stop_token& stop) {
        try {
          job([this](const Json& line) { emit(line); }, stop);
        } catch (const std::exception& error) {
          emit({{"error", error.what()}});
        }
        const std::scoped_lock lock(mutex_);
        has_ended_ = true;
        changed_.notify_one();
      }) {}

void RunningJob::emit(const Json& line) {
  const std::string text = to_line(line) + '\n';
  const std::scoped_lock lock(mutex_);
  lines_ += text;
  changed_.notify_one();
}

std::optional<std::string> RunningJob::take_lines() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::milliseconds(25),
                    [&] { return has_ended_ || !lines_.empty(); });
  if (has_ended_ && lines_.empty()) return std::nullopt;
  return std::exchange(lines_, "");
}

}  // namespace ninuki
