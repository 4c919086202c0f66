#include "training/bench/benchmark.h"

#include <numeric>

#include "base/checksum.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "mcts/engine.h"
#include "nn/network.h"
#include "selfplay/self_player.h"
#include "training/learner/learner.h"

namespace ninuki {
namespace {

constexpr size_t kPositions = 2048;

// Both ends of self-play, for a model that never changes.
class Loop : public ModelSource, public GameSink {
 public:
  Loop(PublishedModel model, std::function<void(const StoredGame&)> on_game)
      : model_(std::move(model)), on_game_(std::move(on_game)) {}

  PublishedModel newest_model() override { return model_; }
  void accept(StoredGame game, Evaluator& /*evaluator*/) override { on_game_(game); }

 private:
  PublishedModel model_;
  std::function<void(const StoredGame&)> on_game_;
};

// `work` returns how many things it did.
template <class Work>
double rate_of(double seconds, const Work& work) {
  work();  // To warm the caches.
  const Stopwatch watch;
  double count = 0;
  while (watch.seconds() < seconds) count += static_cast<double>(work());
  return count / watch.seconds();
}

// The two take turns, so that a machine whose speed drifts treats them alike.
template <class Measure>
Scaling scaling_of(int threads, const Measure& rate_on) {
  constexpr int kRounds = 4;
  Scaling scaling;
  for (int round = 0; round < kRounds; ++round) {
    const double alone = rate_on(1, round);
    scaling.one_thread += alone / kRounds;
    scaling.all_threads += (threads == 1 ? alone : rate_on(threads, round)) / kRounds;
  }
  return scaling;
}

class Benchmark {
 public:
  Benchmark(const Model& model, uint64_t seed)
      : model_(model),
        seed_(seed),
        config_{.rules = model.rules},
        published_{.positions = config_.selfplay.ramp_positions, .network = make_network(model)} {
    Loop loop(published_, [this](const StoredGame& game) {
      const TrainingGame targets(game, config_.targets());
      for (int i = 0; i < targets.size(); ++i) samples_.push_back(targets.sample(i));
      // A game's first positions are far from proved, and so keep a search busy.
      if (targets.size() > 16) open_positions_.push_back(targets.sample(4).board);
      games_.push_back(game.moves);
    });
    SelfPlayer player(config_.recipe(), Random(seed));
    while (samples_.size() < kPositions) player.play_slice(loop, loop);
    open_positions_.emplace_back(model.rules).play(model.rules.centre());
  }

  double moves() const {
    Board board(model_.rules);
    std::vector<Board::Played> played;
    return rate_of(0.5, [&] {
      size_t count = 0;
      for (const std::vector<Point>& game : games_) {
        for (const Point move : game) played.push_back(board.play(move));
        for (; !played.empty(); played.pop_back()) board.undo(played.back());
        count += game.size();
      }
      return count;
    });
  }

  double evaluations(Evaluator& evaluator) const {
    std::vector<Evaluation> results(evaluator.preferred_batch());
    std::vector<Evaluator::Request> requests(results.size());
    size_t next = 0;
    return rate_of(1, [&] {
      size_t count = 0;
      for (; count < 32; count += requests.size()) {
        for (size_t i = 0; i < requests.size(); ++i) {
          requests[i] = {.board = &samples_[next++ % samples_.size()].board, .result = &results[i]};
        }
        evaluator.evaluate(requests);
      }
      return count;
    });
  }

  double samples() const {
    Learner learner(model_, config_.learner);
    Random random(seed_);
    int64_t steps = 0;
    std::vector<Sample> batch(config_.learner.batch);
    return rate_of(1.5, [&] {
      for (Sample& sample : batch) sample = samples_[random.below(samples_.size())];
      learner.step(batch, steps, steps);
      ++steps;
      return batch.size();
    });
  }

  double playouts(int threads, size_t round) const {
    // A position may come round again, and must then be no easier.
    Engine engine(*published_.network,
                  {.threads = threads, .cache_entries = 0, .reuse_tree = false});
    size_t next = 4 * round;
    return rate_of(0.4, [&] {
      return engine.think(open_positions_[next++ % open_positions_.size()], {.seconds = 0.1})
          .playouts;
    });
  }

  // Every thread plays the same games, so that their lengths do not blur the comparison.
  double games(int threads, int round) const {
    std::vector<double> rates(threads);
    const Stopwatch watch;
    run_on_threads(threads, [&](int thread) {
      int games = 0;
      Loop loop(published_, [&](const StoredGame&) { ++games; });
      SelfPlayer player(config_.recipe(), Random(seed_, round));
      while (watch.seconds() < 0.8) player.play_slice(loop, loop);
      rates[thread] = games / watch.seconds();
      return false;
    });
    return std::reduce(rates.begin(), rates.end());
  }

  uint64_t signature() const {
    Engine engine(*published_.network, {.reuse_tree = false});
    uint64_t sum = 0;
    for (size_t i = 0; i < kPositions; i += 64) {
      engine.think(samples_[i].board, {.visits = 500});
      for (int move = 0; move < engine.search().move_count(); ++move) {
        const MoveReport report = engine.search().report(move);
        sum = checksum(formatted("{} {}", report.move.index(), report.visits), sum);
      }
    }
    return sum;
  }

 private:
  const Model& model_;
  uint64_t seed_;
  TrainConfig config_;
  PublishedModel published_;
  std::vector<Sample> samples_;
  std::vector<Board> open_positions_;
  std::vector<std::vector<Point>> games_;
};

}  // namespace

BenchmarkResult run_benchmark(const Model& model, int threads, uint64_t seed) {
  if (model.shape.architecture == Architecture::kTower) {
    throw UserError("--model: bench times the pattern networks, and a tower only beside them");
  }
  const Benchmark benchmark(model, seed);
  const auto evaluations = [&](Arithmetic arithmetic) {
    return benchmark.evaluations(*make_network(model, arithmetic)->make_evaluator());
  };
  const Shape usual = {.channels = 64, .blocks = 4, .architecture = Architecture::kTower};
  const std::unique_ptr<Evaluator> tower =
      make_network(Model::random(model.rules, usual, seed), Arithmetic::kFloat, Device::kCpu)
          ->make_evaluator();
  return {.moves = benchmark.moves(),
          .evaluations = evaluations(Arithmetic::kInteger),
          .float_evaluations = evaluations(Arithmetic::kFloat),
          .tower_evaluations = benchmark.evaluations(*tower),
          .samples = benchmark.samples(),
          .playouts = scaling_of(threads, std::bind_front(&Benchmark::playouts, &benchmark)),
          .games = scaling_of(threads, std::bind_front(&Benchmark::games, &benchmark)),
          .signature = benchmark.signature()};
}

}  // namespace ninuki
