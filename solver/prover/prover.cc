#include "solver/prover/prover.h"

#include <chrono>
#include <future>

#include "base/parallel.h"

namespace ninuki {
namespace {

constexpr std::chrono::milliseconds kTick(50);
constexpr double kSecondsBetweenSaves = 2;

}  // namespace

Prover::Prover(ProofStore& store, const Board& board, const Network& network, const Advice& advice)
    : store_(store),
      network_(network),
      planner_(store, board, network, advice),
      saved_(store.totals()) {}

ProverStatus Prover::run(int threads, bool runs_jobs,
                         const std::function<bool(const ProverStatus&)>& goes_on) {
  std::vector<std::optional<JobRunner>> runners(threads);
  std::future<void> working = std::async(std::launch::async, [&] {
    run_on_threads(threads, [&](int thread) {
      if (runs_jobs && !runners[thread]) {
        runners[thread].emplace(store_.rules(), network_, stop_.get_token());
      }
      work(runners[thread]);
      return !stop_.stop_requested();
    });
  });
  try {
    while (working.wait_for(kTick) != std::future_status::ready) {
      if (!goes_on(status())) stop_.request_stop();
    }
  } catch (...) {
    stop_.request_stop();
    throw;
  }
  working.get();
  const std::scoped_lock lock(mutex_);
  const Outlook outlook = planner_.outlook();
  store_.save();
  return {.outlook = outlook, .saved = store_.totals()};
}

ProverStatus Prover::status() {
  const std::scoped_lock lock(mutex_);
  const Outlook outlook = planner_.outlook();
  if (since_save_.seconds() >= kSecondsBetweenSaves) {
    store_.save();
    saved_ = store_.totals();
    since_save_ = Stopwatch();
  }
  return {.outlook = outlook, .saved = saved_};
}

void Prover::work(std::optional<JobRunner>& runner) {
  std::unique_lock lock(mutex_);
  if (!submissions_.empty()) {
    Submission submission = std::move(submissions_.front());
    submissions_.pop_front();
    lock.unlock();
    return check(submission);
  }
  const std::optional<Planner::Ticket> ticket = runner ? next_job() : std::nullopt;
  if (!ticket) {
    const Outlook outlook = planner_.outlook();
    if (outlook.won || outlook.is_exhausted) stop_.request_stop();
    if (!stop_.stop_requested()) changed_.wait_for(lock, kTick);
    return;
  }
  lock.unlock();
  const std::optional<JobResult> result = runner->run(ticket->job);
  lock.lock();
  if (result) planner_.finish(*ticket, *result);
  note_change();
}

std::optional<Planner::Ticket> Prover::next_job() {
  if (is_out_of_jobs_) return std::nullopt;
  std::optional<Planner::Ticket> ticket = planner_.take();
  is_out_of_jobs_ = !ticket;
  return ticket;
}

void Prover::note_change() {
  is_out_of_jobs_ = false;
  changed_.notify_all();
}

void Prover::check(Submission& submission) {
  auto& [ticket, result, on_wrong] = submission;
  bool is_right = false;
  try {
    is_right = check_result(store_.rules(), ticket.job, result);
  } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): malformed is wrong too.
  }
  if (!is_right) {
    on_wrong();
    return give_back(ticket);
  }
  const std::scoped_lock lock(mutex_);
  planner_.finish(ticket, result);
  note_change();
}

std::optional<Planner::Ticket> Prover::take() {
  const std::scoped_lock lock(mutex_);
  return stop_.stop_requested() ? std::nullopt : next_job();
}

void Prover::give_back(const Planner::Ticket& ticket) {
  const std::scoped_lock lock(mutex_);
  Planner::give_back(ticket);
  note_change();
}

void Prover::submit(Planner::Ticket ticket, JobResult result, std::function<void()> on_wrong) {
  const std::scoped_lock lock(mutex_);
  submissions_.push_back({std::move(ticket), std::move(result), std::move(on_wrong)});
  changed_.notify_all();
}

void Prover::await_result(std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest);
}

}  // namespace ninuki
