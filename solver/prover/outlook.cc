#include "solver/prover/outlook.h"

#include <cmath>

namespace ninuki {
namespace {

void count_open(const ProofGoal& goal, bool& is_first_line, Outlook& outlook) {
  if (goal.state == ProofGoal::State::kProved) return;
  if (!goal.fork) {
    ++outlook.open;
    return;
  }
  const Fork& fork = *goal.fork;
  if (is_first_line && goal.defence) outlook.line.push_back(*goal.defence);
  if (is_first_line && goal.position.to_move == goal.winner) outlook.line.push_back(fork.move);
  if (!fork.is_listed && fork.pass) count_open(*fork.pass, is_first_line, outlook);
  for (const auto& defence : fork.defences) count_open(*defence, is_first_line, outlook);
  is_first_line = false;
}

// Costs come from the network, which cannot tell a long win from a short one. So they are scaled
// to fit whole runs, and a proof that has taken long is expected to go on taking long.
double seconds_left(float cost, double seconds_spent) {
  constexpr double kSecondsPerCost = 1e-4;
  constexpr double kUsualShortfall = 4;
  const double seconds = kSecondsPerCost * cost;
  return kUsualShortfall * seconds + std::sqrt(seconds * seconds_spent);
}

}  // namespace

Outlook outlook_of(const ProofGoal& root, double seconds_spent) {
  Outlook outlook{.won = {}, .is_exhausted = root.state == ProofGoal::State::kRefuted, .line = {}};
  if (root.state == ProofGoal::State::kProved) {
    outlook.won = {.position = root.position, .winner = root.winner, .piece = root.proof};
  }
  if (outlook.won || outlook.is_exhausted) return outlook;
  outlook.seconds_left = seconds_left(root.cost, seconds_spent);
  bool is_first_line = true;
  count_open(root, is_first_line, outlook);
  return outlook;
}

}  // namespace ninuki
