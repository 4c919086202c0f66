#include "python/long_work.h"

#include <chrono>
#include <future>

#include "python/conversions.h"

namespace ninuki::python {

void run_interruptibly(const std::function<void(const std::stop_token&)>& work) {
  const std::stop_source stop;
  std::future<void> done = std::async(std::launch::async, work, stop.get_token());
  const auto ends_soon = [&] {
    const nb::gil_scoped_release others_may_run;
    return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!ends_soon()) {
    if (PyErr_CheckSignals() == 0) continue;
    const nb::python_error interrupt;
    std::stop_source(stop).request_stop();
    while (!ends_soon()) continue;
    throw nb::python_error(interrupt);
  }
  done.get();
}

InUse::InUse(bool& flag, const char* type_name) : flag_(flag) {
  if (flag) throw UserError("this {} is at work in another call; make one for each", type_name);
  flag = true;
}

}  // namespace ninuki::python
