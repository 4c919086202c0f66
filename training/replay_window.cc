#include "training/replay_window.h"

#include <algorithm>
#include <utility>

namespace ninuki {

void ReplayWindow::add(std::shared_ptr<const TrainingGame> game, int64_t capacity) {
  const int64_t first = std::exchange(end_, end_ + game->size());
  games_.push_back({.first_position = first, .game = std::move(game)});
  while (games_.size() > 1 && end_ - games_[1].first_position >= capacity) games_.pop_front();
}

std::vector<ReplayWindow::Pick> ReplayWindow::draw(int count, Random& random) const {
  std::vector<Pick> picks;
  picks.reserve(count);
  for (int i = 0; i < count; ++i) {
    const int64_t position = end_ - 1 - random.below(positions());
    const Entry& entry = *--std::ranges::upper_bound(games_, position, {}, &Entry::first_position);
    picks.push_back({.game = entry.game,
                     .number = static_cast<int>(position - entry.first_position),
                     .symmetry = random.below(kSymmetries)});
  }
  return picks;
}

}  // namespace ninuki
