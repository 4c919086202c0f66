#pragma once

#include <cstdint>
#include <span>

#include "core/board.h"
#include "nn/evaluator.h"

namespace ninuki {

// How well a network, with no search, foresees recorded games.
struct RecordScore {
  int64_t games = 0;
  int64_t positions = 0;  // Those with more than one legal move.
  int64_t first_choices = 0;
  int64_t among_five = 0;
  int64_t valued_positions = 0;  // Those of games with a result.
  int64_t winners_foreseen = 0;
  double value_loss_sum = 0;

  // The moves must be legal. The board's own result counts before `recorded`.
  void add_game(const Board& start, std::span<const Point> moves, Result recorded,
                Evaluator& evaluator);
};

}  // namespace ninuki
