#include "mcts/engine.h"

#include <algorithm>
#include <atomic>
#include <cassert>

#include "base/fields.h"
#include "base/files.h"
#include "base/parallel.h"
#include "core/symmetry.h"
#include "mcts/evaluation_cache.h"

namespace ninuki {
namespace {

// Playouts between looks at the limits.
constexpr int kSlice = 16;
// A thread that is blocked this often goes back to its runner, which may have been told to stop.
constexpr int kMostCollisions = 64;
constexpr int kVisitsPerLeafInFlight = 8;
// A node counts its visits in 32 bits.
constexpr int64_t kMostVisits = 2'000'000'000;
// An analyst wants to know what the second and third choices are worth too.
constexpr double kAnalysisFlattening = 1.3;
// A sharp policy can hide a good move for ever. By now, a look at every move costs under 4%.
constexpr uint32_t kAnalysisTriesAllFrom = 10'000;

}  // namespace

void EngineConfig::declare(Fields& fields) {
  search.declare(fields);
  fields.add("threads", threads, 1, kMostThreads, "Threads that share one search.");
  fields.add("memory_mb", memory_mb, 4, 100'000,
             "The search stops when its tree fills half of this.");
  fields.add("cache_entries", cache_entries, 0, 10'000'000,
             "Evaluations that each thread remembers, at 2 KB each.");
  fields.add("reuse_tree", reuse_tree, "Keep what the last search found out about the position.");
  fields.add("root_temperature", root_temperature, 0.1, 10.0,
             "Above 1 flattens the priors at the root.");
  fields.add("choice_weight", choice_weight, 0.0, 1000.0,
             "The move played has the highest log(visits) + this times its value.");
}

Engine::Engine(const Network& network, const EngineConfig& config)
    : config_(config),
      search_(config.search, config.memory_mb * kMegabyte,
              config.threads * std::max(kSlice, network.make_evaluator()->preferred_batch())),
      workers_(config.threads) {
  for (Worker& worker : workers_) {
    worker.evaluator = with_cache(network.make_evaluator(), config.cache_entries);
    worker.playouts.resize(worker.evaluator->preferred_batch());
  }
}

SearchResult Engine::think(const Board& board, const Limits& limits) {
  return think(board, limits, run_on_threads);
}

SearchResult Engine::think(const Board& board, const Limits& limits, const Runner& runner) {
  const Stopwatch watch;
  Evaluation& evaluation = workers_[0].playouts[0].evaluation;
  workers_[0].evaluator->evaluate_one(board, evaluation);
  if (limits.visits == 1) {
    return {.move = first_choice(board, evaluation),
            .value = evaluation.value,
            .proof = {},
            .playouts = 1};
  }
  if (!config_.reuse_tree) search_.forget();
  search_.set_root(board, evaluation,
                   {.temperature = static_cast<float>(config_.root_temperature),
                    .choice_weight = static_cast<float>(config_.choice_weight)});
  Limits own = limits;
  // An only move is played at once.
  if (search_.move_count() == 1 && limits.time_budget()) {
    own.visits = std::min<int64_t>(limits.visits.value_or(kMostVisits), 1 + kSlice);
  }
  const int64_t playouts = run_search(own, watch, runner, [] {});

  const MoveReport best = search_.report(search_.best_move());
  const Node& root = search_.root();
  const Proof proof = root.proof.load();
  return {.move = best.move,
          .value = best.visits > 0 && !proof.is_known() ? best.value : root.value(),
          .proof = proof,
          .playouts = playouts};
}

Analysis Engine::analyze(const Board& board, const Limits& limits, const AnalysisOptions& options) {
  const Stopwatch watch;
  const SymmetricMoves symmetric(board);
  const bool merges = options.merges_symmetric;
  PointSet moves = merges ? symmetric.representatives(board.legal_moves()) : board.legal_moves();
  for (const Point move : options.left_out)
    moves.erase(merges ? symmetric.representative(move) : move);
  if (moves.empty()) return {.to_move = board.to_move(), .value = -1, .proof = Proof::loss_in(0)};

  const Evaluation evaluation = evaluate(board);
  if (!config_.reuse_tree) search_.forget();
  search_.set_root(
      board, evaluation,
      {.left_out = options.left_out,
       .merges_symmetric = merges,
       .temperature = static_cast<float>(kAnalysisFlattening * config_.root_temperature),
       .choice_weight = static_cast<float>(config_.choice_weight),
       .tries_all_from = kAnalysisTriesAllFrom});
  const Policy priors = merges ? merged_policy(board, evaluation) : policy_of(board, evaluation);
  Stopwatch since_report;
  run_search(limits, watch, run_on_threads, [&] {
    if (!options.report || since_report.seconds() < options.report_seconds) return;
    options.report(analysis_of(search_, board, priors, options.most_moves));
    since_report = Stopwatch();
  });
  return analysis_of(search_, board, priors, options.most_moves);
}

Evaluation Engine::evaluate(const Board& board) {
  Evaluation evaluation;
  workers_[0].evaluator->evaluate_one(board, evaluation);
  return evaluation;
}

int64_t Engine::run_search(const Limits& limits, const Stopwatch& watch, const Runner& runner,
                           const std::function<void()>& on_slice) {
  const std::optional<double> seconds = limits.time_budget();
  const int64_t visits =
      std::min(limits.visits.value_or(kMostVisits), kMostVisits - search_.root().visits);
  const int slice = std::max<int>(kSlice, static_cast<int>(workers_[0].playouts.size()));
  std::atomic<int64_t> started = 1;
  std::atomic<int64_t> finished = 1;
  for (Worker& worker : workers_) worker.playouts_owed = 0;
  runner(config_.threads, [&](int thread) {
    if (search_.root().proof.load().is_known() || limits.stop.stop_requested()) return false;
    if (search_.is_full()) return false;
    if (seconds && finished > 1) {
      // On a clock, a move that cannot be overtaken in time is played at once.
      const double spent = watch.seconds();
      const double playouts_left = static_cast<double>(finished) * (*seconds / spent - 1);
      if (spent >= *seconds) return false;
      if (limits.clock && finished / slice % 16 == 0 && is_settled(playouts_left)) return false;
    }
    int& owed = workers_[thread].playouts_owed;
    if (owed == 0)
      owed = static_cast<int>(std::clamp<int64_t>(visits - started.fetch_add(slice), 0, slice));
    if (owed == 0) return false;
    const int done = run_playouts(workers_[thread], owed);
    owed -= done;
    finished += done;
    if (thread == 0) on_slice();
    return true;
  });
  assert(search_.is_consistent());
  return finished;
}

int Engine::run_playouts(Worker& worker, int count) {
  int done = 0;
  for (int blocked = 0; done < count && blocked < kMostCollisions;) {
    if (search_.root().proof.load().is_known()) break;
    worker.requests.clear();
    // Leaves in flight are chosen blind, so a young tree can afford few.
    const size_t most = std::clamp<size_t>(search_.root().visits / kVisitsPerLeafInFlight, 1,
                                           worker.playouts.size());
    while (worker.requests.size() < most && done < count) {
      Playout& playout = worker.playouts[worker.requests.size()];
      const Search::Step step = search_.gather(playout);
      ++(step == Search::Step::kBlocked ? blocked : done);
      if (step == Search::Step::kNeedsEvaluation) worker.requests.push_back(playout.request());
      if (step == Search::Step::kBlocked || search_.root().proof.load().is_known()) break;
    }
    if (worker.requests.empty()) continue;
    worker.evaluator->evaluate(worker.requests);
    for (size_t i = 0; i < worker.requests.size(); ++i) search_.back_up(worker.playouts[i]);
  }
  return done;
}

bool Engine::is_settled(double playouts_left) const {
  const int best = search_.best_move();
  const int64_t lead = search_.report(best).visits;
  for (int move = 0; move < search_.move_count(); ++move) {
    const MoveReport rival = search_.report(move);
    if (move == best || rival.proof.is_loss()) continue;
    if (static_cast<double>(lead - rival.visits) <= playouts_left) return false;
  }
  return true;
}

Point first_choice(const Board& board, const Evaluation& evaluation) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  const PointSet legal = board.legal_moves();
  Point best = *legal.begin();
  for (const Point move : legal) {
    if (logits[move.index()] > logits[best.index()]) best = move;
  }
  return best;
}

}  // namespace ninuki
