#include "core/transitions.h"

#include <optional>

namespace ninuki {
namespace {

// Ray 2d runs along direction d, and 2d + 1 against it.
Point on_ray(Point from, int ray, int steps) {
  return shifted(from, ray / 2, ray % 2 == 0 ? steps : -steps);
}

// The rays from `point` for which `fits` holds. It is given a function that says whether the point
// so many steps along the ray is in a set.
template <class Fits>
unsigned rays_where(Point point, int size, const Fits& fits) {
  unsigned rays = 0;
  for (int ray = 0; ray < 2 * kDirections; ++ray) {
    const auto has = [&](const PointSet& stones, int steps) {
      const Point other = on_ray(point, ray, steps);
      return other.is_on_board(size) && stones.contains(other);
    };
    rays |= static_cast<unsigned>(fits(has)) << ray;
  }
  return rays;
}

// Calls `visit` with each subset of the bits.
template <class Visit>
void for_each_subset(unsigned bits, const Visit& visit) {
  for (unsigned subset = bits; subset != 0; subset = (subset - 1) & bits) visit(subset);
  visit(0U);
}

// Adds the positions from which the stone on `move` made `after`, by any captures of its own.
void add_uncaptures(const Position& after, Point move, int size, std::vector<Predecessor>& found) {
  const int mover = index_of(opponent(after.to_move));
  PointSet stones = after.stones[0];
  stones |= after.stones[1];
  const unsigned open_rays = rays_where(move, size, [&](const auto& has) {
    return has(after.stones[mover], 3) && !has(stones, 1) && !has(stones, 2);
  });
  for_each_subset(open_rays, [&](unsigned captures) {
    Position before = after;
    before.to_move = opponent(after.to_move);
    before.stones[mover].erase(move);
    before.pairs[mover] -= std::popcount(captures);
    for_each_captured(move, captures, [&](Point prey) { before.stones[1 - mover].insert(prey); });
    if (before.pairs[mover] >= 0) found.push_back({before, move});
  });
}

// The same for a move whose stone was lost in brackets, so that its point is empty.
void add_self_captures(const Position& after, Point move, int size,
                       std::vector<Predecessor>& found) {
  const int foe = index_of(after.to_move);
  PointSet stones = after.stones[0];
  stones |= after.stones[1];
  if (stones.contains(move)) return;
  const unsigned open_rays = rays_where(move, size, [&](const auto& has) {
    return has(after.stones[foe], -1) && !has(stones, 1) && has(after.stones[foe], 2);
  });
  for_each_subset(open_rays, [&](unsigned brackets) {
    if (brackets == 0 || std::popcount(brackets) > after.pairs[foe]) return;
    Position placed = after;
    placed.pairs[foe] -= std::popcount(brackets);
    for_each_bracketed(move, brackets, [&](Point stone) { placed.stones[1 - foe].insert(stone); });
    add_uncaptures(placed, move, size, found);
  });
}

}  // namespace

PointSet captured_by(const Position& position, Point move, const Rules& rules) {
  const Position after = successor(position, move, rules);
  PointSet stones = position.stones[0];
  stones |= position.stones[1];
  stones.insert(move);
  for (const PointSet& left : after.stones) {
    for (const Point stone : left) stones.erase(stone);
  }
  return stones;
}

Position successor(Position position, Point move, const Rules& rules) {
  const int mover = index_of(position.to_move);
  PointSet& own = position.stones[mover];
  PointSet& foe = position.stones[1 - mover];
  const unsigned captures = rays_where(
      move, rules.size, [&](const auto& has) { return has(foe, 1) && has(foe, 2) && has(own, 3); });
  for_each_captured(move, captures, [&](Point prey) { foe.erase(prey); });
  position.pairs[mover] += std::popcount(captures);
  own.insert(move);
  if (rules.self_capture) {
    const unsigned brackets = rays_where(move, rules.size, [&](const auto& has) {
      return has(foe, -1) && has(own, 1) && has(foe, 2);
    });
    for_each_bracketed(move, brackets, [&](Point stone) { own.erase(stone); });
    position.pairs[1 - mover] += std::popcount(brackets);
  }
  position.to_move = opponent(position.to_move);
  return position;
}

std::vector<Predecessor> predecessors(const Position& position, const Rules& rules) {
  std::vector<Predecessor> found;
  for (const Point stone : position.stones[index_of(opponent(position.to_move))]) {
    add_uncaptures(position, stone, rules.size, found);
  }
  for (int y = 0; y < rules.size && rules.self_capture; ++y) {
    for (int x = 0; x < rules.size; ++x) add_self_captures(position, {x, y}, rules.size, found);
  }
  // A move cannot pass up a capture, nor keep a stone that it must lose.
  std::erase_if(found, [&](const Predecessor& before) {
    return successor(before.position, before.move, rules) != position;
  });
  return found;
}

}  // namespace ninuki
