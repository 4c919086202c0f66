#include "core/transitions.h"

#include <optional>

namespace ninuki {
namespace {

// Ray 2d runs along direction d, and 2d + 1 against it.
Point on_ray(Point from, int ray, int steps) {
  return shifted(from, ray / 2, ray % 2 == 0 ? steps : -steps);
}

// The rays along which `stone` may just have captured. Nothing if it cannot have been the last
// move.
std::optional<unsigned> open_rays(const Position& position, Point stone, int size) {
  const PointSet& own = position.stones[index_of(opponent(position.to_move))];
  const PointSet& foe = position.stones[index_of(position.to_move)];
  unsigned rays = 0;
  for (int ray = 0; ray < 2 * kDirections; ++ray) {
    const Point far = on_ray(stone, ray, 3);
    if (!far.is_on_board(size) || !own.contains(far)) continue;
    const Point first = on_ray(stone, ray, 1);
    const Point second = on_ray(stone, ray, 2);
    if (foe.contains(first) && foe.contains(second)) return std::nullopt;
    const auto is_empty = [&](Point point) { return !own.contains(point) && !foe.contains(point); };
    if (is_empty(first) && is_empty(second)) rays |= 1U << ray;
  }
  return rays;
}

}  // namespace

PointSet captured_by(const Position& position, Point move, int size) {
  const PointSet& own = position.stones[index_of(position.to_move)];
  const PointSet& foe = position.stones[index_of(opponent(position.to_move))];
  PointSet captured;
  for (int ray = 0; ray < 2 * kDirections; ++ray) {
    const Point far = on_ray(move, ray, 3);
    if (!far.is_on_board(size) || !own.contains(far)) continue;
    if (!foe.contains(on_ray(move, ray, 1)) || !foe.contains(on_ray(move, ray, 2))) continue;
    for_each_captured(move, 1U << ray, [&](Point prey) { captured.insert(prey); });
  }
  return captured;
}

Position successor(Position position, Point move, int size) {
  const int mover = index_of(position.to_move);
  const PointSet captured = captured_by(position, move, size);
  for (const Point prey : captured) position.stones[1 - mover].erase(prey);
  position.pairs[mover] += captured.size() / 2;
  position.stones[mover].insert(move);
  position.to_move = opponent(position.to_move);
  return position;
}

std::vector<Predecessor> predecessors(const Position& position, int size) {
  const int mover = index_of(opponent(position.to_move));
  std::vector<Predecessor> found;
  for (const Point stone : position.stones[mover]) {
    const std::optional<unsigned> rays = open_rays(position, stone, size);
    if (!rays) continue;
    for (unsigned captures = *rays;; captures = (captures - 1) & *rays) {
      Position before = position;
      before.to_move = opponent(position.to_move);
      before.stones[mover].erase(stone);
      before.pairs[mover] -= std::popcount(captures);
      for_each_captured(stone, captures,
                        [&](Point prey) { before.stones[1 - mover].insert(prey); });
      if (before.pairs[mover] >= 0) found.push_back({before, stone});
      if (captures == 0) break;
    }
  }
  return found;
}

}  // namespace ninuki
