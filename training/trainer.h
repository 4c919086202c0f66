#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "base/stopwatch.h"
#include "broker/hub.h"
#include "selfplay/game_store.h"
#include "selfplay/self_player.h"
#include "training/borrowed_games.h"
#include "training/learner.h"
#include "training/pace.h"
#include "training/replay_window.h"
#include "training/run_folder.h"
#include "training/run_rater.h"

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
class Trainer : private ModelSource, private GameSink {
 public:
  // Starts a run in the folder, from `init` or from random weights, or resumes the one there.
  Trainer(const RunFolder& folder, const TrainConfig& config, const std::optional<Model>& init,
          Notify notify);

  // Before `run`: it learns from the lender's games, as if they were its own, before it plays any.
  void borrow_games(const RunFolder& lender);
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
  PublishedModel newest_model() override;
  void accept(StoredGame game, Evaluator& evaluator) override;

  std::unique_ptr<Hub> open_hub();
  void receive(const Delivery& delivery);
  bool take_borrowed_game();
  // Counts a game, and puts it in the window. Without an evaluator it makes one if need be.
  void admit(const StoredGame& game, Evaluator* evaluator);
  // The same for one that is yet to be written to disk.
  void admit_unstored(StoredGame game, Evaluator* evaluator);
  bool is_behind() const;
  bool plays_locally() const { return !broker_ || config_.broker.local_games; }
  void refill_window(const std::stop_token& stop);
  std::shared_ptr<const TrainingGame> targets_of(const StoredGame& game) const;
  int64_t window_capacity() const;
  int64_t generation_length() const;
  bool do_learner_job(int threads, const std::function<void()>& end_generation);
  void step(int threads);
  void store_games();
  Metrics publish(int workers);
  PublishedModel ready_for_play(const Model& model) const;
  void offer(PublishedModel ready);
  void report_constant_heads(const Metrics& metrics);

  const Stopwatch wall_;
  const Stopwatch cpu_{Stopwatch::Kind::kProcessCpu};
  const RunFolder folder_;
  const TrainConfig config_;
  const SelfPlayRecipe recipe_;
  const Notify notify_;
  const Descriptor folder_lock_;
  Counters at_start_;
  Lineage inherited_;  // What the model had behind it when the run began.
  std::unique_ptr<RunRater> rater_;
  std::optional<BrokerAddress> broker_;

  std::mutex borrowed_mutex_;
  std::unique_ptr<BorrowedGames> borrowed_;

  std::mutex store_mutex_;
  std::unique_ptr<GameStore> store_;
  std::unique_ptr<Ledger> ledger_;  // Of a run that has ever had workers.

  // Held for a whole learner job, and only ever tried. It comes before the other locks.
  std::mutex learner_mutex_;
  std::unique_ptr<Learner> learner_;
  Model model_;
  std::vector<std::string> constant_heads_;

  mutable std::mutex mutex_;  // Held briefly, for all that follows.
  Counters counters_;
  double workers_cpu_seconds_ = 0;
  PublishedModel published_;
  std::shared_ptr<const std::string> published_file_;
  ReplayWindow window_;
  std::vector<StoredGame> unstored_;
  GameStatistics recent_;
  Pace pace_;
};

}  // namespace ninuki
