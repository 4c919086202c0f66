#pragma once

#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "arena/rating/rating_pool.h"
#include "training/run/run_folder.h"

namespace ninuki {

// A rating from fewer says too little to be shown.
inline constexpr int64_t kLeastGamesToShow = 24;

// Rates a run's kept checkpoints while it trains. Any thread may call.
class RunRater {
 public:
  // Takes up the checkpoints and results that the folder already holds.
  RunRater(RunFolder folder, const TrainConfig& config);

  // Each new generation. It rates those that the run keeps.
  void enter(int64_t generation);
  // Plays one pairing, if rating has had less than its share of `cpu_seconds` and has work to do.
  bool play_if_owed(double cpu_seconds, const std::stop_token& stop);
  std::optional<CheckpointRating> newest_rating() const;

 private:
  void load_folder();
  void admit(const std::vector<int64_t>& generations);
  void refresh();

  const RunFolder folder_;
  const TrainConfig config_;

  std::mutex playing_;  // Only ever tried. It guards the next six, and comes before `mutex_`.
  RatingPool pool_;
  std::vector<int64_t> generation_of_player_ = {0};
  int64_t stride_ = 0;
  bool wants_games_ = false;
  OpeningEvaluator value_of_;
  double cpu_seconds_used_ = 0;

  mutable std::mutex mutex_;  // Guards the rest.
  std::vector<int64_t> waiting_;
  std::optional<CheckpointRating> newest_;
};

}  // namespace ninuki
