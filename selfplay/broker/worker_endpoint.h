#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "selfplay/broker/link.h"
#include "selfplay/broker/outbox.h"

namespace ninuki {

// A worker's end of the broker. On a thread of its own it fetches orders, and delivers games.
// Any thread may call.
class WorkerEndpoint {
 public:
  struct Job {
    std::shared_ptr<const SelfPlayRecipe> recipe;  // The same pointer for as long as it holds.
    Orders orders;
  };
  struct Counts {
    int64_t games = 0;
    int64_t confirmed = 0;
  };

  // A learner with other rules than `rules`, or than the first one had, is a user error.
  WorkerEndpoint(const BrokerAddress& address, const std::optional<Rules>& rules,
                 const Notify& notify);

  const std::string& name() const { return name_; }
  // Nothing while the worker should wait: for the broker, the learner, or room in its outbox.
  std::optional<Job> job() const;
  void add(StoredGame game, double cpu_seconds);
  // Sends what has been added without waiting for more.
  void flush();
  Counts counts() const;
  void check() const { link_.check(); }

 private:
  void serve(Connection& broker, const std::stop_token& stop);
  // False if there is no learner.
  bool fetch_orders(Connection& broker, const Reply& plan);
  void deliver(Connection& broker, bool has_room);

  const std::string name_ = random_name();
  const Notify notify_;

  // Of the link's thread alone.
  std::optional<Rules> rules_;
  std::string recipe_id_;
  std::string model_id_;
  Job fetched_;
  Stopwatch since_progress_;

  mutable std::mutex mutex_;  // Guards the next two.
  std::optional<Job> job_;
  Outbox outbox_{name_};

  Link link_;  // Last, since its thread uses the rest.
};

}  // namespace ninuki
