#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/game.h"
#include "core/symmetry.h"
#include "selfplay/stored_game.h"

namespace ninuki {

// How a game's searches become targets.
struct TargetRecipe {
  double value_lambda;
  double value_scale;
  double prior_weight = 1;
};

struct MoveShare {
  Point move;
  uint16_t share;  // Of kWhole.

  static constexpr float kWhole = 65535;

  static MoveShare of(Point move, float fraction) {
    return {.move = move, .share = static_cast<uint16_t>(std::lround(fraction * kWhole))};
  }
  float fraction() const { return static_cast<float>(share) / kWhole; }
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
  // From a game that has no searches: the moves that were played, and its result.
  TrainingGame(const Game& game, Result result);
  // One position.
  explicit TrainingGame(const Sample& sample);

  int size() const { return static_cast<int>(values_.size()); }
  Sample sample(int number, int symmetry = 0) const;
  // Whether short tactics decide the move, so that a search would not ask the network.
  bool is_settled(int number) const { return is_settled_[number]; }

 private:
  void add(float value, std::span<const MoveShare> policy, bool is_settled);

  Rules rules_;
  Position start_;
  std::vector<Point> moves_;
  std::vector<float> values_;
  std::vector<MoveShare> shares_;
  std::vector<uint32_t> first_share_ = {0};  // For each position, and one past the last.
  std::vector<bool> is_settled_;
};

}  // namespace ninuki
