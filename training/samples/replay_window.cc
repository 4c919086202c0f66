#include "training/samples/replay_window.h"

#include <algorithm>
#include <utility>

namespace ninuki {

void ReplayWindow::add(std::shared_ptr<const TrainingGame> game, int64_t capacity) {
  const int64_t first = std::exchange(end_, end_ + game->size());
  games_.push_back({.first_position = first, .game = std::move(game)});
  while (games_.size() > 1 && end_ - games_[1].first_position >= capacity) games_.pop_front();
}

std::vector<ReplayWindow::Pick> ReplayWindow::draw(int count, Random& random,
                                                   double settled_weight) const {
  std::vector<Pick> picks;
  picks.reserve(count);
  while (std::ssize(picks) < count) {
    const int64_t from_end = random.below(positions());
    Pick next = pick(from_end, random.below(kSymmetries));
    if (next.game->is_settled(next.number) && !random.chance(settled_weight)) continue;
    picks.push_back(std::move(next));
  }
  return picks;
}

std::vector<ReplayWindow::Pick> ReplayWindow::spread(int64_t most) const {
  const int64_t count = std::min(most, positions());
  std::vector<Pick> picks;
  picks.reserve(count);
  for (int64_t i = 0; i < count; ++i) {
    picks.push_back(pick(i * positions() / count, static_cast<int>(i % kSymmetries)));
  }
  return picks;
}

ReplayWindow::Pick ReplayWindow::pick(int64_t positions_from_end, int symmetry) const {
  const int64_t position = end_ - 1 - positions_from_end;
  const Entry& entry = *--std::ranges::upper_bound(games_, position, {}, &Entry::first_position);
  return {.game = entry.game,
          .number = static_cast<int>(position - entry.first_position),
          .symmetry = symmetry};
}

std::vector<Sample> samples_of(std::span<const ReplayWindow::Pick> picks) {
  std::vector<Sample> samples;
  samples.reserve(picks.size());
  for (const ReplayWindow::Pick& pick : picks) samples.push_back(pick.sample());
  return samples;
}

}  // namespace ninuki
