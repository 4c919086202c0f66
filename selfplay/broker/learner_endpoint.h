#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <string>

#include "base/stopwatch.h"
#include "selfplay/broker/intake.h"
#include "selfplay/broker/link.h"

namespace ninuki {

// The learner's end of the broker. On a thread of its own it keeps the plan up, and takes games in.
class LearnerEndpoint {
 public:
  // Both are called on that thread.
  struct Learner {
    std::function<Orders()> orders;
    // Enters the delivery in the ledger, and returns once its games are on disk.
    std::function<void(const Delivery&)> store;
  };

  LearnerEndpoint(const BrokerAddress& address, const SelfPlayRecipe& recipe, const Ledger& ledger,
                  const Path& rejected, Learner learner, const Notify& notify);

  // Those heard from in the last minute.
  int workers() const { return workers_; }
  void check() const { link_.check(); }
  void close() { link_.close(); }

 private:
  void serve(Connection& broker, const std::stop_token& stop);
  void post_plan(Connection& broker);
  void take_games(Connection& broker);

  const std::string recipe_;
  const Ledger& ledger_;
  const Learner learner_;
  const Stopwatch clock_;
  Intake intake_;
  std::map<std::string, double> heard_at_;
  std::atomic<int> workers_ = 0;
  Link link_;  // Last, since its thread uses the rest.
};

}  // namespace ninuki
