// Guesses at what a proof will cost, in evaluations of the network. They only order the work.
#pragma once

#include <limits>
#include <vector>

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
// Every legal move of the winner's, the cheapest first.
std::vector<CostedMove> costed_moves(const Board& board, const Evaluation& evaluation);

}  // namespace ninuki
