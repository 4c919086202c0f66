#include "training/samples/losses.h"

#include <algorithm>
#include <cmath>

#include "nn/pattern/pattern_input.h"

namespace ninuki {
namespace {

// Untrained weights already spread their outputs far wider.
constexpr float kLeastSpread = 1e-4F;
constexpr int64_t kPositionsToTell = 20;

}  // namespace

void Losses::add(const Sample& sample, const Evaluation& evaluation) {
  value += value_loss(evaluation.value, sample.value);
  ++value_count;
  if (evaluation.count > 1) {
    const auto [low, high] =
        std::ranges::minmax(std::span(evaluation.logits).first(evaluation.count));
    policy_spread = std::max(policy_spread, high - low);
  }
  if (sample.policy.empty()) return;

  const Board& board = sample.board;
  const int stones =
      board.stones_played() - 2 * (board.pairs(Color::kBlack) + board.pairs(Color::kWhite));
  const int far_points = board.rules().size * board.rules().size - stones - evaluation.count;
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  const float best = std::ranges::max(logits);
  double total = static_cast<float>(far_points) * std::exp(evaluation.far_logit - best);
  for (int i = 0; i < evaluation.count; ++i) total += std::exp(evaluation.logits[i] - best);
  for (const MoveShare& target : sample.policy) {
    const double log_chance = logits[target.move.index()] - best - std::log(total);
    policy -= target.fraction() * log_chance;
  }
  ++policy_count;
}

Losses& Losses::operator+=(const Losses& other) {
  policy += other.policy;
  value += other.value;
  policy_count += other.policy_count;
  value_count += other.value_count;
  policy_spread = std::max(policy_spread, other.policy_spread);
  value_spread = std::max(value_spread, other.value_spread);
  value_comparisons += other.value_comparisons;
  return *this;
}

std::vector<std::string> Losses::constant_heads() const {
  std::vector<std::string> heads;
  if (value_count >= kPositionsToTell && policy_spread < kLeastSpread) heads.emplace_back("policy");
  if (value_comparisons >= kPositionsToTell && value_spread < kLeastSpread) {
    heads.emplace_back("value");
  }
  return heads;
}

std::vector<Evaluation> evaluations_of(std::span<const Sample> samples, Evaluator& evaluator) {
  std::vector<Evaluation> evaluations(samples.size());
  std::vector<Evaluator::Request> requests;
  requests.reserve(samples.size());
  for (size_t i = 0; i < samples.size(); ++i) {
    requests.push_back({.board = &samples[i].board, .result = &evaluations[i]});
  }
  evaluator.evaluate(requests);
  return evaluations;
}

Losses losses_on(const TrainingGame& game, Evaluator& evaluator) {
  std::vector<Sample> samples;
  samples.reserve(game.size());
  for (int number = 0; number < game.size(); ++number) samples.push_back(game.sample(number));
  const std::vector<Evaluation> evaluations = evaluations_of(samples, evaluator);
  Losses losses;
  for (size_t i = 0; i < samples.size(); ++i) {
    losses.add(samples[i], evaluations[i]);
    // The context alone moves a head that is blind to the stones.
    if (i < 2 || context_of(samples[i].board) != context_of(samples[i - 2].board)) continue;
    const float change = std::abs(evaluations[i].value - evaluations[i - 2].value);
    losses.value_spread = std::max(losses.value_spread, change);
    ++losses.value_comparisons;
  }
  return losses;
}

}  // namespace ninuki
