#include "solver/prover/job.h"

#include <cmath>

#include "base/checksum.h"
#include "base/stopwatch.h"
#include "mcts/evaluation_cache.h"
#include "solver/proof/checker.h"
#include "solver/prover/cost_search.h"

namespace ninuki {
namespace {

constexpr size_t kMostSteps = 1'000'000;
// A position is evaluated when it is met, and again when its moves are wanted.
constexpr int kCacheEntries = 16'384;
constexpr float kDefencesPerEvaluation = 50;
constexpr float kLeastBudget = 10'000;
constexpr float kMostOverrun = 4;
// Of a job's budget, for the search that helps to choose the move of a position left open.
constexpr float kShareToChoose = 0.1F;
constexpr int kMegabytesToChoose = 64;

}  // namespace

float budget_for(int effort) { return kLeastBudget * static_cast<float>(1 << (2 * effort)); }

JobRunner::JobRunner(const Rules& rules, const Network& network, std::stop_token stop)
    : rules_(rules),
      stop_(std::move(stop)),
      evaluator_(with_cache(network.make_evaluator(), kCacheEntries)),
      engine_(network, {.search = {}, .memory_mb = kMegabytesToChoose}) {}

Analysis JobRunner::analysis_for(const Board& board, int effort) {
  engine_.new_game();
  return engine_.analyze(
      board, {.visits = std::llround(kShareToChoose * budget_for(effort)), .stop = stop_},
      {.left_out = {}, .most_moves = kMaxPoints, .report = {}, .merges_symmetric = false});
}

std::optional<JobResult> JobRunner::run(const ProofJob& job) {
  const Stopwatch cpu(Stopwatch::Kind::kThreadCpu);
  if (!strategy_ || strategy_->size() > kMostSteps) {
    replayer_.emplace(strategy_.emplace(), stop_);
    hint_by_checksum_.clear();
  }
  Strategy& strategy = strategy_.value();
  Replayer& replayer = replayer_.value();
  std::vector<StepId> hints;
  hints.reserve(job.hints.size());
  for (const std::string& hint : job.hints) {
    StepId& step = hint_by_checksum_[checksum(hint)];
    if (step == kWinAtOnce) step = strategy.decode(hint);
    hints.push_back(step);
  }

  Board board(rules_, job.position);
  CostSearch search(board, hints, strategy, replayer, *evaluator_);
  if (!search.is_done()) search.step();  // Following the hints is not charged for.
  const int64_t replayed = replayer.work();
  const auto goes_on = [&] {
    const float budget = budget_for(job.effort);
    const float spent = static_cast<float>(search.positions()) +
                        static_cast<float>(replayer.work() - replayed) / kDefencesPerEvaluation;
    if (spent < budget) return true;
    // Stopping near the end would waste the most.
    const std::vector<CostedMove> moves = search.moves();
    return moves.empty() || (spent < kMostOverrun * budget && moves.front().cost < spent);
  };
  while (!search.is_done() && !stop_.stop_requested() && goes_on()) search.step();

  JobResult result;
  if (std::optional<StepId> step = search.proof()) {
    if (Zone zone; job.is_passed) {
      if (const auto passed = replayer.replay_passed(board, *step, zone)) {
        step = passed;
        result.zone = zone;
      }
    }
    result.proof = strategy.encode(*step);
  } else {
    result.moves = search.moves();
    if (result.moves.size() > 1) weigh_by_visits(result.moves, analysis_for(board, job.effort));
  }
  if (stop_.stop_requested()) return std::nullopt;
  result.positions = search.positions();
  result.cpu_seconds = cpu.seconds();
  return result;
}

bool check_result(const Rules& rules, const ProofJob& job, JobResult& result) {
  result.zone.reset();
  const Board board(rules, job.position);
  if (!result.proof) {
    return std::ranges::all_of(result.moves, [&](const CostedMove& one) {
      return board.is_legal(one.move) && one.cost >= 0;
    });
  }
  Strategy strategy;
  const StepId step = strategy.decode(*result.proof);
  Checker checker(strategy, board, board.to_move());
  return job.is_passed ? checker.check_passed(step, result.zone.emplace()).is_valid
                       : checker.check({.line = {}, .step = step}).is_valid;
}

}  // namespace ninuki
