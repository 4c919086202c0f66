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

PointSet defences_of(const Strategy::Step& step) {
  PointSet points;
  for (const Strategy::Answer& answer : step.answers) points.insert(answer.defence);
  return points;
}

PointSet points_played_in(const Strategy& strategy, StepId id) {
  const Strategy::Step& step = strategy[id];
  PointSet points = defences_of(step);
  if (step.length > 0) points.insert(step.move);
  for (const auto& [defence, next] : step.answers) {
    if (next != kWinAtOnce) points.insert(strategy[next].move);
  }
  return points;
}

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

Sketch::Sketch(const Position& start, Color winner) : winner_(winner) {
  for (const Color color : kColors) {
    for (const Point stone : start.stones[index_of(color)]) grid_.toggle(color, stone);
  }
}

int Sketch::kinds_at(uint32_t index, const ForcingPoints& forcing) const {
  if (index == kNoPoint) return kTaken - 1;
  const Point point = Point::from_index(static_cast<int>(index));
  return grid_.is_empty(point) ? forcing.kinds_at(point) : kTaken;
}

Clue Sketch::lines_through(Point point) const {
  const auto along = [&](int direction) { return grid_.pattern(point, direction, winner_); };
  return clue(along(0), along(1), along(2), along(3));
}

Clue Sketch::misfit(const Strategy& strategy, StepId id, const ForcingPoints& forcing) const {
  const Strategy::Step& step = strategy[id];
  const auto taken = std::ranges::count_if(step.answers, [&](const Strategy::Answer& answer) {
    return !grid_.is_empty(answer.defence) || !grid_.is_empty(strategy[answer.next].move);
  });
  const bool is_four = step.otherwise == kWinAtOnce;
  PointSet needed = forcing.defence.captures;
  if (!is_four) needed |= forcing.defence.fours;
  int lacking = 0;
  for (const Point point : needed) lacking += step.after(point) == step.otherwise ? 1 : 0;
  return clue(std::min<int64_t>(taken, 2), std::min(lacking, 3), is_four, forcing.urgency());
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
  const std::span recent(recent_[clue >> (64 - kSlotBits)]);
  const auto leaving = std::find(recent.begin(), recent.end() - 1, step);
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
