#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>

#include "core/board.h"

namespace ninuki {

// What a network thinks of one position.
struct Evaluation {
  float value = 0;  // For the side to move, from -1 (a loss) to 1 (a win).
  // The empty points that have a logit of their own. Some may be illegal.
  int count = 0;
  std::array<Point, kMaxPoints> points;
  std::array<float, kMaxPoints> logits{};
  float far_logit = 0;  // Shared by all other empty points.

  // The logit of every point, by Point::index.
  std::array<float, kMaxPoints> all_logits() const {
    std::array<float, kMaxPoints> all{};
    all.fill(far_logit);
    for (int i = 0; i < count; ++i) all[points[i].index()] = logits[i];
    return all;
  }
};

// The cross-entropy, in nats, of a predicted value against a true one.
inline double value_loss(double predicted, double actual) {
  const double chance = std::clamp((predicted + 1) / 2, 1e-6, 1 - 1e-6);
  return -std::lerp(std::log(1 - chance), std::log(chance), (actual + 1) / 2);
}

// Runs a network for one thread. The games on the boards must not be over.
class Evaluator {
 public:
  struct Request {
    const Board* board;
    Evaluation* result;
  };

  virtual ~Evaluator() = default;

  // How many positions it would like at a time. It takes any number.
  virtual int preferred_batch() const { return 1; }
  virtual void evaluate(std::span<const Request> requests) = 0;

  void evaluate_one(const Board& board, Evaluation& result) {
    const Request request{.board = &board, .result = &result};
    evaluate({&request, 1});
  }
};

// Of the batches that a network has run: what they held, and what they could have held.
struct BatchCounts {
  int64_t positions = 0;
  int64_t places = 0;
};

// A model made ready to run. It never changes, so threads share it.
class Network {
 public:
  virtual ~Network() = default;

  // The evaluator keeps what it needs alive.
  virtual std::unique_ptr<Evaluator> make_evaluator() const = 0;
  // Zeros for a network that runs no batches.
  virtual BatchCounts batch_counts() const { return {}; }
};

}  // namespace ninuki
