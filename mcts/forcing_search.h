#pragma once

#include <optional>

#include "core/board.h"

namespace ninuki {

struct ForcedWin {
  Point move;
  int plies = 0;  // To the end of the game, against the longest defence.
};

// Looks for a win for the side to move in which every move of its own forces a reply. It tries at
// most `budget` such moves, so it may miss a win, but what it finds is sound. The game must not be
// over, and the board is left as it was.
std::optional<ForcedWin> find_forced_win(Board& board, int budget);

// The same, for a caller that has found no winning move and has the forced replies in hand.
std::optional<ForcedWin> find_forced_win(Board& board, const std::optional<PointSet>& replies,
                                         int budget);

// The same, and then looks for shorter wins for as long as it finds them.
std::optional<ForcedWin> find_short_forced_win(Board& board, int budget);

}  // namespace ninuki
