#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/win_proof.h"

namespace ninuki {

// For positions that are won but not by forcing moves alone: the winning move, by Board::hash.
using WinningMoves = std::unordered_map<uint64_t, Point>;

// The forcing moves that the solver tries before it takes a position for one that needs searching.
inline constexpr int kSolverForcingBudget = 200;

struct WrittenWin {
  WinProof proof;
  std::vector<Point> line;  // To the end of the game, against the longest defence.
};

// Spells a win out. Every position that the defender can reach must be in `moves`, or be won by
// find_forced_win within kSolverForcingBudget.
WrittenWin write_win(const Board& board, const WinningMoves& moves);

}  // namespace ninuki
