#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "base/random.h"
#include "training/samples.h"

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

  // Every position and every symmetry is equally likely. The window must not be empty.
  std::vector<Pick> draw(int count, Random& random) const;

 private:
  struct Entry {
    int64_t first_position;
    std::shared_ptr<const TrainingGame> game;
  };

  std::deque<Entry> games_;
  int64_t end_ = 0;
};

}  // namespace ninuki
