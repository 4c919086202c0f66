#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "selfplay/broker/learner_endpoint.h"
#include "training/learner/learner.h"
#include "training/loop/game_archive.h"
#include "training/loop/publisher.h"
#include "training/loop/replay_feed.h"
#include "training/rating/run_rater.h"
#include "training/run/borrowed_games.h"

namespace ninuki {

// When to stop: at the first of these that is set and reached.
struct Goal {
  std::optional<double> more_seconds;
  std::optional<int64_t> total_games;
  std::optional<double> total_cpu_seconds;
};

// The loop: model, search, games, replay window, learner, model. Each thread takes whichever short
// job is owed (publishing, a learner step, a rating game) and otherwise plays. When the learner
// falls behind, the playing stops and its steps take all the cores.
class Trainer : private GameSink {
 public:
  // Starts a run in the folder, from `init` or from random weights, or resumes the one there.
  Trainer(const RunFolder& folder, const TrainConfig& config, const std::optional<Model>& init,
          Notify notify);

  // Before `run`: it learns from the lender's games, as if they were its own, before it plays any.
  void borrow_games(const RunFolder& lender);
  // Of work that was done for this run elsewhere.
  void count_cpu_seconds(double seconds) { other_cpu_seconds_ += seconds; }
  // Before `run`: workers at this broker play too.
  void use_broker(const BrokerAddress& address) { broker_ = address; }

  // How much of the way to the goal is done, from 0 to 1.
  double progress_towards(const Goal& goal) const;
  Counters counters() const;

  // Call it once. It returns with everything saved. `on_generation` is called by one thread at a
  // time.
  void run(const Goal& goal, int threads, const std::stop_token& stop,
           const std::function<void(const Metrics&)>& on_generation);

 private:
  void accept(StoredGame game, Evaluator& evaluator) override;
  // For games that come without an evaluator.
  void admit(const StoredGame& game);
  std::unique_ptr<LearnerEndpoint> open_endpoint();
  bool plays_locally() const { return !broker_ || config_.broker.local_games; }
  bool do_learner_job(int threads, const std::function<void()>& end_generation);
  Metrics publish(int workers);
  void offer(PublishedModel ready);
  void report_constant_heads(const Metrics& metrics);

  const Stopwatch wall_;
  const Stopwatch cpu_{Stopwatch::Kind::kProcessCpu};
  const RunFolder folder_;
  const TrainConfig config_;
  const SelfPlayRecipe recipe_;
  const Notify notify_;
  const Descriptor folder_lock_;
  const Checkpoint start_;
  const Lineage inherited_;  // What the model had behind it when the run began.

  // Held for a whole learner job, and only ever tried. It guards the next three.
  std::mutex learner_mutex_;
  std::unique_ptr<Learner> learner_;
  Model model_;
  std::vector<std::string> constant_heads_;

  // Each of these has a lock of its own.
  GameArchive archive_;
  const Counters at_start_;
  ReplayFeed feed_;
  Publisher publisher_;
  RunRater rater_;
  std::optional<BorrowedGames> borrowed_;

  std::optional<BrokerAddress> broker_;
  std::atomic<double> other_cpu_seconds_ = 0;
};

}  // namespace ninuki
