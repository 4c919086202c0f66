// Guesses at what a proof will cost, in evaluations of the network. They only order the work.
#pragma once

#include <limits>
#include <vector>

#include "mcts/analysis.h"
#include "nn/evaluator.h"

namespace ninuki {

// The cost of what is refuted.
inline constexpr float kUnprovable = std::numeric_limits<float>::infinity();

struct CostedMove {
  Point move;
  float cost = 0;
};

// From the network's value for the winner.
float cost_of_value(float value);
// At most `count` of the winner's legal moves that are `wanted`, the cheapest first.
std::vector<CostedMove> cheapest_moves(const Board& board, const Evaluation& evaluation,
                                       const PointSet& wanted, size_t count);
// A short job favours any threat, however weak, because a pass after it is soon beaten. This moves
// those that a search hardly visits back. The moves come and go sorted, and the least cost stays.
void weigh_by_visits(std::vector<CostedMove>& moves, const Analysis& analysis);

}  // namespace ninuki
