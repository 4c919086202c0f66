#pragma once

#include <optional>

#include "core/board.h"

// What follows within two moves. These functions try moves on the board, and leave it as it was.
// The game must not be over.
namespace ninuki {

// A move that wins at once for the side to move.
std::optional<Point> winning_move(Board& board);

// If the side to move is about to lose, to a five that stands or to a winning move, this holds
// exactly the legal moves after which it does not lose within one more move. There may be none.
// The side to move must have no winning move of its own.
std::optional<PointSet> forced_replies(Board& board);

// The moves to offer a side that loses whatever it does: those that make the foe work for it.
PointSet last_stand(Board& board);

// Moves that may force a reply: fours, fives, and threats to take the last pair.
PointSet forcing_candidates(const Board& board);

}  // namespace ninuki
