#pragma once

#include <functional>
#include <stop_token>

namespace ninuki::python {

// Runs `work` without the GIL. Python handles signals on its main thread alone, so that thread
// waits and watches for them: on Ctrl-C the work is asked to stop, and KeyboardInterrupt is raised
// once it has.
void run_interruptibly(const std::function<void(const std::stop_token&)>& work);

// Marks an object as in use while the GIL is released. A second call on it, from another thread or
// from a network's function, is then a user error and no data race. Make it with the GIL held.
class InUse {
 public:
  InUse(bool& flag, const char* type_name);
  InUse(const InUse&) = delete;
  InUse& operator=(const InUse&) = delete;
  ~InUse() { flag_ = false; }

 private:
  bool& flag_;
};

}  // namespace ninuki::python
