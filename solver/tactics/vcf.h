// VCF, victory by continuous fours (Allis and others, 1993, "Go-Moku and threat-space search").
// Here a "four" is any move that threatens to win at once, so a threat to take the last pair counts
// too.
//
// It is a depth-first search in which the defender tries every reply that forced_replies leaves. So
// a win that it reports is sound. It may miss one: it stops after `budget` attacking moves, follows
// 16 from any position, and looks no further than 41 plies.
#pragma once

#include <optional>

#include "core/board.h"

namespace ninuki {

// The forcing moves that the solver tries before it takes a position for one that needs searching.
inline constexpr int kSolverForcingBudget = 200;

struct VcfWin {
  Point move;
  int plies = 0;  // To the end of the game, against the longest defence.
};

// Looks for a win for the side to move in which every move of its own forces a reply. It tries at
// most `budget` such moves, so it may miss a win, but what it finds is sound. The game must not be
// over, and the board is left as it was.
std::optional<VcfWin> find_vcf(Board& board, int budget);

// The same, for a caller that has found no winning move and has the forced replies in hand.
std::optional<VcfWin> find_vcf(Board& board, const std::optional<PointSet>& replies, int budget);

// The same, and then looks for shorter wins for as long as it finds them.
std::optional<VcfWin> find_short_vcf(Board& board, int budget);

}  // namespace ninuki
