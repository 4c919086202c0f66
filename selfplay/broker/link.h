#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

#include "base/notify.h"
#include "selfplay/broker/connection.h"

namespace ninuki {

// A thread that stays connected to the broker. It starts `session` afresh on each new connection.
class Link {
 public:
  // Runs until the token is stopped, or the connection throws.
  using Session = std::function<void(Connection&, const std::stop_token&)>;

  Link(BrokerAddress address, Notify notify, Session session);

  // Throws whatever ended the thread, if anything has.
  void check() const;
  // Ends the thread, and then checks.
  void close();

 private:
  void stay_connected(const std::stop_token& stop);

  const BrokerAddress address_;
  const Notify notify_;
  const Session session_;
  mutable std::mutex mutex_;  // Guards `failure_`.
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace ninuki
