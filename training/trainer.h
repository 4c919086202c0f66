#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "base/stopwatch.h"
#include "selfplay/game_store.h"
#include "selfplay/self_player.h"
#include "training/learner.h"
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
// job is owed (publishing, a learner step, a rating game) and otherwise plays, so none waits.
class Trainer : private ModelSource, private GameSink {
 public:
  // Starts a run in the folder, from `init` or from random weights, or resumes the one there.
  Trainer(const RunFolder& folder, const TrainConfig& config, const std::optional<Model>& init,
          Notify notify);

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

  Checkpoint open_run(const std::optional<Model>& init) const;
  void refill_window(const std::stop_token& stop);
  std::shared_ptr<const TrainingGame> targets_of(const StoredGame& game) const;
  int64_t window_capacity() const;
  int64_t generation_length() const;
  bool do_learner_job(const std::function<void(const Metrics&)>& on_generation);
  void step();
  void store_games();
  Metrics publish();
  void offer(const Model& model);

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

  // Held for a whole learner job, and only ever tried. It comes before `mutex_`.
  std::mutex learner_mutex_;
  std::unique_ptr<Learner> learner_;
  std::unique_ptr<GameStore> store_;
  Model model_;

  mutable std::mutex mutex_;  // Held briefly, for all that follows.
  Counters counters_;
  PublishedModel published_;
  ReplayWindow window_;
  std::vector<StoredGame> unstored_;
  GameStatistics recent_;
  double samples_owed_ = 0;
};

}  // namespace ninuki
