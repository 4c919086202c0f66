// Where the checker looks for the moves that a proof leaves out: wins at once, and wins by fours.
// A "four" is any move that threatens to win at once. The checker believes none of this, so a
// point that is missed could only make it refuse a proof.
#pragma once

#include "core/board.h"

namespace ninuki {

// Whether `holds` for any point on which the side to move might win at once.
template <class Predicate>
bool any_winning_point(const Board& board, const Predicate& holds) {
  const Grid& grid = board.grid();
  const Color winner = board.to_move();
  const bool has_five = grid.any(Mark::kFive, winner);
  const auto at = [&](Point move, int /*direction*/) { return holds(move); };
  const auto at_capture = [&](Point move, int /*direction*/) {
    const int pairs = board.pairs(winner) + std::popcount(grid.captures_from(move, winner));
    return (has_five || pairs >= board.rules().pairs_to_win) && holds(move);
  };
  return grid.any_of(Mark::kFivePoint, winner, at) ||
         grid.any_of(Mark::kCapturePoint, winner, at_capture) ||
         (has_five && grid.any_of(Mark::kCapturePoint, opponent(winner), at));
}

// The points on which the side to move might make a four. It must have no win at once.
PointSet four_candidates(Board& board);

bool is_four(Board& board, Point move);

// Whether the move is a four, and the first of at most so many that beat the obvious defences.
bool may_win_by_fours(Board& board, Point move, int fours);

}  // namespace ninuki
