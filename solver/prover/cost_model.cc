#include "solver/prover/cost_model.h"

#include <algorithm>
#include <cmath>

namespace ninuki {

namespace {

// The network is as sure of slow wins as of quick ones, so none is taken for nearly free. That
// favours moves with few defences.
constexpr float kLeastCost = 60;
// Beyond that, the cost grows as a power of the odds against the winner.
constexpr float kCostWhenEven = 1e5F;
constexpr float kPower = 1.3F;
// And of how much less likely a move is than the best.
constexpr float kPriorPower = 1.3F;

}  // namespace

float cost_of_value(float value) {
  const float odds_against = (1.0001F - value) / (1.0001F + value);
  return kLeastCost + kCostWhenEven * std::pow(odds_against, kPower);
}

std::vector<CostedMove> costed_moves(const Board& board, const Evaluation& evaluation) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  std::vector<CostedMove> moves;
  for (const Point move : board.legal_moves()) moves.push_back({move, -logits[move.index()]});
  std::ranges::sort(moves, {}, &CostedMove::cost);
  const float cheapest = cost_of_value(evaluation.value);
  const float best = moves.front().cost;
  for (CostedMove& move : moves) {
    move.cost = cheapest * std::exp(std::min(kPriorPower * (move.cost - best), 30.0F));
  }
  return moves;
}

void weigh_by_visits(std::vector<CostedMove>& moves, const Analysis& analysis) {
  const float least = moves.front().cost;
  for (CostedMove& one : moves) {
    const auto found = std::ranges::find(analysis.moves, one.move, &AnalyzedMove::move);
    const int64_t visits = found == analysis.moves.end() ? 0 : found->visits;
    one.cost = std::sqrt(one.cost) / static_cast<float>(visits + 1);
  }
  std::ranges::sort(moves, {}, &CostedMove::cost);
  const float scale = least / moves.front().cost;
  for (CostedMove& one : moves) one.cost *= scale;
}

}  // namespace ninuki
