#include "solver/prover/cost_model.h"

#include <algorithm>
#include <cmath>

namespace ninuki {

float knob(const char* name, float usual) {
  const char* text = getenv(name);
  return text ? atof(text) : usual;
}

float cost_of_value(float value) {
  const float odds_against = (1.0001F - value) / (1.0001F + value);
  return KNOB("FLOOR", 5) + KNOB("C", 1e5) * std::pow(odds_against, KNOB("A", 1.3));
}

std::vector<CostedMove> costed_moves(const Board& board, const Evaluation& evaluation) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  std::vector<CostedMove> moves;
  for (const Point move : board.legal_moves()) moves.push_back({move, -logits[move.index()]});
  std::ranges::sort(moves, {}, &CostedMove::cost);
  const float cheapest = cost_of_value(evaluation.value);
  const float best = moves.front().cost;
  for (CostedMove& move : moves) {
    move.cost = cheapest * std::exp(std::min(KNOB("B", 1) * (move.cost - best), 30.0F));
  }
  return moves;
}

}  // namespace ninuki
