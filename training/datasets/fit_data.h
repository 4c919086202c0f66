#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "records/record.h"
#include "training/run/run_folder.h"
#include "training/samples/replay_window.h"

namespace ninuki {

// The games that `fit` learns from, and one in twenty that it holds out. A game's id says which it
// is, so every fit holds out the same ones. Sources of other rules are user errors.
class FitData {
 public:
  explicit FitData(TrainConfig config) : config_(std::move(config)) {}

  void add_run(const RunFolder& run);
  void add_samples(const Path& path);
  // A game without a result is a user error.
  void add_record(const Record& record, const Game& game);
  // Call it last. Fewer than two games are a user error.
  void close();

  const ReplayWindow& training() const { return training_; }
  const ReplayWindow& held_out() const { return held_out_; }
  int64_t games() const { return games_; }
  // Whether window.max_positions has left the oldest games out.
  bool is_cut() const { return is_cut_; }

 private:
  void add(TrainingGame part, uint64_t game_id);
  void file_newest_game(bool is_held_out);

  TrainConfig config_;
  ReplayWindow training_;
  ReplayWindow held_out_;
  // It is not filed until the next comes, so that the last one can fill a side that is empty.
  std::vector<std::shared_ptr<const TrainingGame>> newest_game_;
  uint64_t newest_id_ = 0;
  int64_t games_ = 0;
  bool is_cut_ = false;
};

}  // namespace ninuki
