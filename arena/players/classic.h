#pragma once

#include "core/board.h"

// An alpha-beta player with a fixed pattern score. It is the zero of every rating scale, so it
// must never change: it depends on the rules core alone, ignores all limits, and uses no floats.
namespace ninuki {

struct ClassicChoice {
  Point move;
  int score = 0;  // For the side to move. An open three is worth about 100.
};

// The game must not be over.
ClassicChoice classic_choice(const Board& board);

}  // namespace ninuki
