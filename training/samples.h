#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/symmetry.h"
#include "nn/evaluator.h"
#include "selfplay/stored_game.h"

namespace ninuki {

// How a game's searches become targets.
struct TargetRecipe {
  double value_lambda;
  double value_scale;
};

struct MoveShare {
  Point move;
  uint16_t share;  // Of kWhole.

  static constexpr float kWhole = 65535;
};

// A position and what the network should say of it.
struct Sample {
  Board board;
  std::vector<MoveShare> policy;  // Empty where every move loses, and none is worth learning.
  float value = 0;                // For the side to move.
};

// A game reduced to its targets, in some 50 bytes a position.
class TrainingGame {
 public:
  TrainingGame(const StoredGame& game, const TargetRecipe& recipe);

  int size() const { return static_cast<int>(values_.size()); }
  Sample sample(int number, int symmetry = 0) const;

 private:
  Rules rules_;
  Position start_;
  std::vector<Point> moves_;
  std::vector<float> values_;
  std::vector<MoveShare> shares_;
  std::vector<uint32_t> first_share_;  // For each position, and one past the last.
};

// Sums of cross-entropies, in nats.
struct Losses {
  double policy = 0;
  double value = 0;
  int64_t policy_count = 0;
  int64_t value_count = 0;

  void add(const Sample& sample, const Evaluation& evaluation);
  Losses& operator+=(const Losses& other);
  double mean_policy() const { return policy / static_cast<double>(policy_count); }
  double mean_value() const { return value / static_cast<double>(value_count); }
};

Losses losses_on(const TrainingGame& game, Evaluator& evaluator);

}  // namespace ninuki
