#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "base/random.h"
#include "training/samples/samples.h"

namespace ninuki {

// The newest games, from which the learner draws its samples.
class ReplayWindow {
 public:
  // A draw, cheap to make under a lock. It stays good when its game leaves the window.
  struct Pick {
    std::shared_ptr<const TrainingGame> game;
    int number;
    int symmetry;

    Sample sample() const { return game->sample(number, symmetry); }
  };

  // Then drops the oldest games that `capacity` positions do not need.
  void add(std::shared_ptr<const TrainingGame> game, int64_t capacity);
  int64_t positions() const { return games_.empty() ? 0 : end_ - games_.front().first_position; }

  // Every position and every symmetry is equally likely, but that a settled position has only
  // `settled_weight`, which must be above 0. The window must not be empty.
  std::vector<Pick> draw(int count, Random& random, double settled_weight = 1) const;
  // Up to `most` positions, evenly spaced, in each symmetry by turns.
  std::vector<Pick> spread(int64_t most) const;

 private:
  struct Entry {
    int64_t first_position;
    std::shared_ptr<const TrainingGame> game;
  };

  Pick pick(int64_t positions_from_end, int symmetry) const;

  std::deque<Entry> games_;
  int64_t end_ = 0;
};

std::vector<Sample> samples_of(std::span<const ReplayWindow::Pick> picks);

}  // namespace ninuki
