#pragma once

#include <atomic>
#include <optional>

#include "core/rules.h"
#include "nn/device.h"
#include "selfplay/broker/link.h"

namespace ninuki {

// Runs the jobs of whichever prover is on the broker, on threads of its own.
class ProofWorker {
 public:
  // A prover with other rules than `rules` is a user error.
  ProofWorker(const BrokerAddress& address, const std::optional<Rules>& rules, int threads,
              Device device, Notify notify);

  int64_t jobs() const { return jobs_; }
  void check() const { link_.check(); }

 private:
  void serve(Connection& broker, const std::string& plan, const std::stop_token& stop);

  const BrokerAddress address_;
  const std::optional<Rules> rules_;
  const int threads_;
  const Device device_;
  const Notify notify_;
  std::atomic<int64_t> jobs_ = 0;
  Link link_;  // Last, since its thread uses the rest.
};

}  // namespace ninuki
