#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "selfplay/broker/address.h"

struct redisContext;  // NOLINT(readability-identifier-naming): hiredis names it.

namespace ninuki {

// The broker cannot be used just now. Connect again later.
class BrokerDown : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// It is at its maxmemory. It still reads and deletes, and the connection may go on.
class BrokerFull : public BrokerDown {
 public:
  BrokerFull() : BrokerDown("it is out of memory; if this lasts, raise its maxmemory") {}
};

// A nil is an empty one.
struct Reply {
  std::string text;
  int64_t number = 0;
  std::vector<Reply> items;
};

// One thread's connection. No call waits long for a broker that has stopped answering. What will
// not mend by itself, such as a wrong password, is a user error.
class Connection {
 public:
  using Words = std::vector<std::string>;

  // Logs in with NINUKI_BROKER_PASSWORD and NINUKI_BROKER_USER, if they are set.
  explicit Connection(const BrokerAddress& address);

  Reply run(const Words& command) { return run_all({command}).front(); }
  // In one round trip.
  std::vector<Reply> run_all(const std::vector<Words>& commands);

 private:
  void log_in();

  std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

}  // namespace ninuki
