#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

#include "training/loop/pace.h"
#include "training/run/run_folder.h"
#include "training/samples/replay_window.h"

namespace ninuki {

// Finished games go in, and the learner's batches come out at the pace that learner.reuse sets. It
// keeps the run's counters and each generation's statistics. Any thread may call.
class ReplayFeed {
 public:
  enum class Job : uint8_t { kNone, kEndGeneration, kStoreGames, kStep };

  // `inherited` are the positions that the model had behind it when the run began, and `published`
  // those that its newest generation has.
  ReplayFeed(const TrainConfig& config, const Counters& counters, int64_t inherited,
             int64_t published)
      : config_(config),
        inherited_(inherited),
        counters_(counters),
        published_(published),
        pace_(config.learner) {}

  // From the stored games, before any other call.
  void refill(const RunFolder& folder, const std::stop_token& stop);
  // `measure` gives the newest model's losses, and is called for some games only.
  void add(const StoredGame& game, const std::function<Losses(const TrainingGame&)>& measure);
  // For games that are not yet on disk.
  void hold(StoredGame game);
  std::vector<StoredGame> take_held();

  Job next_job() const;
  // Draws a batch, and counts the step and the losses that `learn` returns. It is given the number
  // of steps before this one.
  void step(const std::function<Losses(std::span<const Sample>, int64_t)>& learn);
  // Fills in the generation's number, statistics and window. Its positions must be set.
  void end_generation(Metrics& metrics);

  Counters counters() const { return locked(counters_); }  // Its seconds are those at the start.
  Pace pace() const { return locked(pace_); }
  bool has_unreported_games() const { return locked(recent_.games) > 0; }

 private:
  template <class Member>
  Member locked(const Member& member) const {
    const std::scoped_lock lock(mutex_);
    return member;
  }
  bool is_young() const {
    return inherited_ + counters_.positions < config_.selfplay.young_positions;
  }
  TargetRecipe targets() const {
    const std::scoped_lock lock(mutex_);
    TargetRecipe recipe = config_.targets();
    if (is_young()) recipe.prior_weight = 1;
    return recipe;
  }
  int64_t window_capacity() const {
    return config_.window.capacity_after(inherited_ + counters_.positions);
  }
  // A young model improves fast, so the searchers get it more often.
  int64_t generation_length() const {
    return std::min(config_.run.generation_positions, 1000 + published_ / 16);
  }

  const TrainConfig config_;
  const int64_t inherited_;

  mutable std::mutex mutex_;  // Held briefly. It guards the rest.
  Counters counters_;
  int64_t published_;
  ReplayWindow window_;
  std::vector<StoredGame> held_;
  GameStatistics recent_;
  Pace pace_;
};

}  // namespace ninuki
