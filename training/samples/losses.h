#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "nn/evaluator.h"
#include "training/samples/samples.h"

namespace ninuki {

// How a network does on some samples.
struct Losses {
  // Sums of cross-entropies, in nats.
  double policy = 0;
  double value = 0;
  int64_t policy_count = 0;
  int64_t value_count = 0;

  // The widest gaps: between the logits of one position, and between the values of two.
  float policy_spread = 0;
  float value_spread = 0;
  int64_t value_comparisons = 0;

  void add(const Sample& sample, const Evaluation& evaluation);
  Losses& operator+=(const Losses& other);
  double mean_policy() const { return policy / static_cast<double>(policy_count); }
  double mean_value() const { return value / static_cast<double>(value_count); }
  // "policy" and "value", if they no longer depend on the stones.
  std::vector<std::string> constant_heads() const;
};

std::vector<Evaluation> evaluations_of(std::span<const Sample> samples, Evaluator& evaluator);

Losses losses_on(const TrainingGame& game, Evaluator& evaluator);

}  // namespace ninuki
