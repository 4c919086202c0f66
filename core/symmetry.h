#pragma once

#include <cstdint>
#include <vector>

#include "core/board.h"

namespace ninuki {

inline constexpr int kSymmetries = 8;

// One of the square's rotations and reflections. Number 0 changes nothing.
class Symmetry {
 public:
  constexpr Symmetry(int number, int size) : number_(number), last_(size - 1) {}

  constexpr Point operator()(Point point) const {
    const int x = (number_ & 1) != 0 ? last_ - point.x() : point.x();
    const int y = (number_ & 2) != 0 ? last_ - point.y() : point.y();
    return (number_ & 4) != 0 ? Point(y, x) : Point(x, y);
  }
  Position operator()(const Position& position) const;

  // Only the two quarter turns are not their own inverses.
  constexpr Symmetry inverse() const {
    return {number_ == 5 || number_ == 6 ? 11 - number_ : number_, last_ + 1};
  }

 private:
  int number_;
  int last_;
};

// What all eight images of a position share. Books store both, so neither may ever change.
struct Canonical {
  uint64_t key;
  Symmetry symmetry;  // Turns the position into the one image that stands for them all.
};
Canonical canonical_form(const Position& position, int size);
uint64_t canonical_hash(const Board& board);

// In a symmetric position, some moves are images of each other and so are the same move.
class SymmetricMoves {
 public:
  explicit SymmetricMoves(const Board& board);

  // Those that leave the position as it is, number 0 first.
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }
  // The image that stands for them all: the furthest right, and then the highest.
  Point representative(Point move) const;
  static bool outranks(Point move, Point other) {
    return move.x() != other.x() ? move.x() > other.x() : move.y() > other.y();
  }
  // The representatives of the moves.
  PointSet representatives(const PointSet& moves) const;
  // Their public names in version 0.1, as is MoveImages.
  Point chief(Point move) const { return representative(move); }
  PointSet chiefs(const PointSet& moves) const { return representatives(moves); }

 private:
  std::vector<Symmetry> symmetries_;
};
using MoveImages = SymmetricMoves;

}  // namespace ninuki
