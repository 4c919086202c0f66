// Exact tactics over the next two moves: can the side to move win now, and if the other side could,
// which moves stop that?
//
// The board's marks give a few candidate points, and each is then tried by the rules themselves.
// The invariant is that the candidates include every move that matters, so the answers are exact
// and the search may build proofs on them. Captures are the hard part: a stone far from a five can
// expose it to capture, or change what a winning move takes. The tests hold each function against
// trying every legal move, under every mix of the rule switches, so a new switch that breaks this
// shows there.
//
// These functions try moves on the board, and leave it as it was. The game must not be over.
#pragma once

#include <optional>

#include "core/board.h"

namespace ninuki {

// A move that wins at once for the side to move.
std::optional<Point> winning_move(Board& board);

// If the side to move is about to lose, to a five that stands or to a winning move, this holds
// exactly the legal moves after which it does not lose within one more move. There may be none.
// The side to move must have no winning move of its own.
std::optional<PointSet> forced_replies(Board& board);

// The parts of forced_replies, for a search that seldom needs them all: the candidates include
// every reply, and the replies are those that hold out.
std::optional<PointSet> reply_candidates(Board& board);
bool holds_out(Board& board, Point reply);
// Whether the side to move has won, or can win at once. Here the game may be over.
bool last_move_loses(Board& board);

// The moves to offer a side that loses whatever it does: those that make the foe work for it.
PointSet last_stand(Board& board);

// Moves that may force a reply: fours, fives, and threats to take the last pair.
PointSet forcing_candidates(const Board& board);

}  // namespace ninuki
