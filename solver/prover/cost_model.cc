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
// A move always looks dearer once it is tried. Without this, the search would try too many.
constexpr float kUntriedFactor = 5;

}  // namespace

float cost_of_value(float value) {
  const float odds_against = (1.0001F - value) / (1.0001F + value);
  return kLeastCost + kCostWhenEven * std::pow(odds_against, kPower);
}

std::vector<CostedMove> cheapest_moves(const Board& board, const Evaluation& evaluation,
                                       const PointSet& wanted, size_t count) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  std::vector<CostedMove> moves;
  float best = INFINITY;
  for (const Point move : board.legal_moves()) {
    best = std::min(best, -logits[move.index()]);
    if (wanted.contains(move)) moves.push_back({move, -logits[move.index()]});
  }
  std::vector<CostedMove> cheapest(std::min(count, moves.size()));
  std::ranges::partial_sort_copy(moves, cheapest, {}, &CostedMove::cost, &CostedMove::cost);
  const float least = kUntriedFactor * cost_of_value(evaluation.value);
  for (CostedMove& move : cheapest) {
    move.cost = least * std::exp(std::min(kPriorPower * (move.cost - best), 30.0F));
  }
  return cheapest;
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
