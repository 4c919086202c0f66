#pragma once

#include <cstdint>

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

// A hash that all eight images of a position share. The game must not be over.
uint64_t canonical_hash(const Board& board);

}  // namespace ninuki
