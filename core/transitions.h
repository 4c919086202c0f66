#pragma once

#include <vector>

#include "core/board.h"

// One move forward or back, by the capture rule alone. A Position is far cheaper to make than a
// Board, which also judges it.
namespace ninuki {

// The stones that a move there would take off the board, of both sides.
PointSet captured_by(const Position& position, Point move, const Rules& rules);
// The point must be empty.
Position successor(Position position, Point move, const Rules& rules);

struct Predecessor {
  Position position;
  Point move;
};

// Every position from which one stone, with whatever it captures, makes this one. Books find their
// transpositions this way, and store no links. The moves may be illegal.
std::vector<Predecessor> predecessors(const Position& position, const Rules& rules);

}  // namespace ninuki
