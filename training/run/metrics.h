#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "arena/match/statistics.h"
#include "selfplay/stored_game.h"
#include "training/samples/calibration.h"
#include "training/samples/losses.h"

namespace ninuki {

// Totals over a run's whole life.
struct Counters {
  int64_t generation = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  int64_t games = 0;
  int64_t positions = 0;
  int64_t steps = 0;
};

// Of the games since the last generation.
struct GameStatistics {
  int64_t games = 0;
  int64_t moves = 0;
  int64_t black_wins = 0;
  int64_t white_wins = 0;
  int64_t wins_by_captures = 0;
  Losses losses;            // Held out: taken before the games are trained on.
  Losses training_losses;   // Of the learner's batches meanwhile.
  Calibration calibration;  // Of the network's own values, in positions that were not proved.
  double entropy = 0;       // The sum over those of the entropy of its policy.

  void add(const StoredGame& game, const Losses& its_losses);
  double per_game(int64_t count) const {
    return static_cast<double>(count) / static_cast<double>(games);
  }
};

struct CheckpointRating {
  int64_t generation = 0;
  EloEstimate rating;
};

// A generation's line in metrics.jsonl.
struct Metrics {
  Counters counters;
  GameStatistics recent;
  uint64_t model = 0;
  int visits = 0;
  int64_t window = 0;
  BatchCounts batches;  // Of self-play on this machine.
  int workers = 0;
  double dead_units = NAN;                 // See Learner::dead_units.
  std::optional<CheckpointRating> rating;  // Of the newest checkpoint that has one.

  std::string to_line() const;
};

// A line that is not one of ours is a user error.
Counters counters_in(std::string_view line);

}  // namespace ninuki
