#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>

#include "selfplay/broker/link.h"
#include "selfplay/broker/protocol.h"
#include "solver/prover/prover.h"

namespace ninuki {

// The prover's end of the broker. On a thread of its own it keeps each worker in jobs, and takes
// back those of a worker that falls silent.
class ProverEndpoint {
 public:
  // `model` is a model file.
  ProverEndpoint(const BrokerAddress& address, Prover& prover, const Rules& rules,
                 std::string model, const Notify& notify);

  int workers() const { return worker_count_; }
  void check() const { link_.check(); }
  void close() { link_.close(); }

 private:
  struct Hand {
    int threads = 0;
    Stopwatch since_heard;
    std::map<int64_t, Planner::Ticket> jobs;
    std::shared_ptr<std::atomic<bool>> was_wrong = std::make_shared<std::atomic<bool>>();
  };

  void serve(Connection& broker, const std::stop_token& stop);
  void announce(Connection& broker);
  void hear(const std::string& message);
  // Says whether every worker has all the jobs that it can run.
  bool hand_out(Connection& broker);
  void take_back(Hand& hand);

  Prover& prover_;
  const Rules rules_;
  const std::string model_;
  const Notify notify_;
  std::string name_ = random_name();
  std::map<std::string, Hand> hands_;
  int64_t jobs_ = 0;
  std::atomic<int> worker_count_ = 0;
  Link link_;  // Last, since its thread uses the rest.
};

}  // namespace ninuki
