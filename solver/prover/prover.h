// Proves who wins a position: the planner, the threads that run its jobs, and saving as it goes.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "base/stopwatch.h"
#include "solver/prover/planner.h"

namespace ninuki {

struct ProverStatus {
  Outlook outlook;
  ProofStore::Totals saved;
};

class Prover {
 public:
  // The game must not be over.
  Prover(ProofStore& store, const Board& board, const Network& network, const Advice& advice = {});

  // Works until the position is decided, or `goes_on` says to stop. That is called several times a
  // second, from a thread of its own. With `runs_jobs` false the threads only check others' work.
  ProverStatus run(int threads, bool runs_jobs,
                   const std::function<bool(const ProverStatus&)>& goes_on);

  // For jobs that are run elsewhere. Any thread may call.
  std::optional<Planner::Ticket> take();
  void give_back(const Planner::Ticket& ticket);
  // The result counts once a thread has checked it. If it is wrong, `on_wrong` is called.
  void submit(Planner::Ticket ticket, JobResult result, std::function<void()> on_wrong);
  // Returns once another job has counted, or after about so long.
  void await_result(std::chrono::milliseconds longest);

 private:
  struct Submission {
    Planner::Ticket ticket;
    JobResult result;
    std::function<void()> on_wrong;
  };

  void work(std::optional<JobRunner>& runner);
  void check(Submission& submission);
  ProverStatus status();
  // With the mutex held.
  std::optional<Planner::Ticket> next_job();
  void note_change();

  ProofStore& store_;
  const Network& network_;
  std::stop_source stop_;

  std::mutex mutex_;  // Guards the rest, and the store.
  std::condition_variable changed_;
  Planner planner_;
  bool is_out_of_jobs_ = false;  // Until one comes back. Asking the planner walks its whole tree.
  std::deque<Submission> submissions_;
  ProofStore::Totals saved_;
  Stopwatch since_save_;
};

}  // namespace ninuki
