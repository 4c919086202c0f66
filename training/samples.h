#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/symmetry.h"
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

}  // namespace ninuki
