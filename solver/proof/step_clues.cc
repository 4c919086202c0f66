#include "solver/proof/step_clues.h"

#include <algorithm>

namespace ninuki {
namespace {

ForcingPoints::Side forcing_points_of(const Grid& grid, Color color) {
  return {.fives = grid.points(Mark::kFivePoint, color),
          .fours = grid.points(Mark::kFourPoint, color),
          .captures = grid.points(Mark::kCapturePoint, color)};
}

}  // namespace

SketchedStone::SketchedStone(Grid& grid, Color color, Point point)
    : grid_(grid), color_(color), point_(point) {
  if (grid.is_empty(point)) captures_ = grid.captures_from(point, color);
  toggle();
}

void SketchedStone::toggle() {
  if (!captures_) return;
  grid_.toggle(color_, point_);
  for_each_captured(point_, *captures_, [&](Point lost) { grid_.toggle(opponent(color_), lost); });
}

ForcingPoints::ForcingPoints(const Grid& grid, Color winner)
    : attack(forcing_points_of(grid, winner)), defence(forcing_points_of(grid, opponent(winner))) {}

int ForcingPoints::kinds_at(Point point) const {
  int kinds = 0;
  for (const Side* side : {&attack, &defence}) {
    for (const PointSet* set : {&side->fives, &side->fours, &side->captures}) {
      kinds = 2 * kinds + (set->contains(point) ? 1 : 0);
    }
  }
  return kinds;
}

void Guesses::add(uint32_t value, int source) {
  auto guess = std::ranges::find(guesses_, value, &Guess::value);
  if (guess == guesses_.end()) guess = guesses_.insert(guess, {.value = value, .sources = 0});
  guess->sources |= 1U << source;
}

void Guesses::add(const PointSet& points, int source) {
  for (const Point point : points) add(point.index(), source);
}

void StepMemory::file(Clue clue, StepId step) {
  Recent& recent = recent_[clue >> (64 - kSlotBits)];
  auto* const leaving = std::find(recent.begin(), recent.end() - 1, step);
  std::copy_backward(recent.begin(), leaving, leaving + 1);
  recent[0] = step;
}

void StepMemory::add_use(Point move, StepId step) {
  if (step >= last_use_.size()) last_use_.resize(step + 1);
  last_use_[step] = static_cast<uint32_t>(uses_[move.index()].size());
  uses_[move.index()].push_back(step);
}

uint32_t StepMemory::age(Point move, StepId step) const {
  return static_cast<uint32_t>(uses_[move.index()].size()) - last_use_[step];
}

StepId StepMemory::used(Point move, uint32_t age) const {
  const std::vector<StepId>& uses = uses_[move.index()];
  if (age > uses.size()) throw UserError("a step refers to one that is not there");
  return uses[uses.size() - age];
}

}  // namespace ninuki
