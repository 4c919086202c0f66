#pragma once

#include <vector>

#include "core/board.h"

// One move forward or back, by the capture rule alone. A Position is far cheaper to make than a
// Board, which also judges it.
namespace ninuki {

// The stones that the side to move would take there.
PointSet captured_by(const Position& position, Point move, int size);

// The point must be empty.
Position successor(Position position, Point move, int size);

struct Predecessor {
  Position position;
  Point move;
};

// Every position from which one stone, with whatever it captures, makes this one. Books find their
// transpositions this way, and store no links. The moves may be illegal.
std::vector<Predecessor> predecessors(const Position& position, int size);

}  // namespace ninuki
