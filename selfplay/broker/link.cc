#include "selfplay/broker/link.h"

#include <chrono>
#include <utility>

#include "base/error.h"

namespace ninuki {

Link::Link(BrokerAddress address, Notify notify, Session session)
    : address_(std::move(address)),
      notify_(std::move(notify)),
      session_(std::move(session)),
      thread_([this](const std::stop_token& stop) {
        try {
          located(address_.to_string(), [&] { stay_connected(stop); });
        } catch (...) {
          const std::scoped_lock lock(mutex_);
          failure_ = std::current_exception();
        }
      }) {}

void Link::stay_connected(const std::stop_token& stop) {
  bool was_down = false;
  while (!stop.stop_requested()) {
    try {
      Connection connection(address_);
      if (std::exchange(was_down, false)) notify_(address_.to_string() + " answers again.");
      session_(connection, stop);
    } catch (const BrokerDown& down) {
      if (!std::exchange(was_down, true)) {
        notify_(formatted("Waiting for {}: {}", address_.to_string(), down.what()));
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
  }
}

void Link::check() const {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void Link::close() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
  check();
}

}  // namespace ninuki
