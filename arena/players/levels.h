// Opponents for people: a ladder of small steps, and the seven levels that came before it.
#pragma once

#include <span>
#include <stop_token>

#include "base/random.h"
#include "mcts/engine.h"

namespace ninuki {

// How hard an opponent tries.
struct Level {
  const char* name;
  int64_t visits = 0;     // 0 for no limit but the time.
  float temperature = 0;  // Above 0 it does not search, but draws from the network's choices.
  bool varies_openings = false;
};

// The weakest first. Users count both from 1.
std::span<const Level> levels();
std::span<const Level> ladder_steps();

// The game must not be over. It thinks about a random image of the board, so that games differ.
SearchResult move_at_level(const Level& level, const Network& network, EngineConfig config,
                           const Board& board, Random& random, const std::stop_token& stop);

}  // namespace ninuki
