#pragma once

#include <deque>
#include "records/record.h"
#include "training/datasets/sample_table.h"
#include "training/run/run_folder.h"

namespace ninuki {

// A recorded game as a stored one with no searches. One that has no result or no moves, or is not
// of these rules, is a fault of that game.
StoredGame game_to_learn(const Record& record, const Game& game, const Rules& rules);

// Gathers whole games for a table of samples, and keeps those that came last.
class SampleExport {
 public:
  explicit SampleExport(int64_t most_positions) : most_positions_(most_positions) {}

  // The first game sets the rules, and others are a user error.
  void add_run(const RunFolder& run);
  void add_record(const Record& record, const Game& game);

  // Whether older games were left out.
  bool is_cut() const { return is_cut_; }
  // No game at all is a user error.
  SampleTable take_table();

 private:
  void add(StoredGame game, const TargetRecipe& recipe);

  int64_t most_positions_;
  std::optional<Rules> rules_;
  std::deque<std::pair<StoredGame, TargetRecipe>> games_;
  int64_t positions_ = 0;
  bool is_cut_ = false;
};

}  // namespace ninuki
