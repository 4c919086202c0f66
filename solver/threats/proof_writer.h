#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "solver/proof/win_proof.h"
#include "solver/tactics/vcf.h"

namespace ninuki {

// For positions that are won but not by forcing moves alone: the winning move, by Board::hash.
using WinningMoves = std::unordered_map<uint64_t, Point>;

struct WrittenWin {
  WinProof proof;
  std::vector<Point> line;  // To the end of the game, against the longest defence.
};

// Spells a win out. Every position that the defender can reach must be in `moves`, or be won by
// find_vcf within kSolverForcingBudget.
WrittenWin write_win(const Board& board, const WinningMoves& moves);

}  // namespace ninuki
