#pragma once

#include <stop_token>
#include <thread>

namespace ninuki {

// Turns Ctrl-C, SIGTERM and a closed terminal into a request to stop. Make it before any other
// thread, which would otherwise take the signal itself.
class Interrupt {
 public:
  Interrupt();

  std::stop_token token() const { return source_.get_token(); }
  bool has_come() const { return source_.stop_requested(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace ninuki
