#pragma once

#include <array>
#include <stop_token>

#include "base/random.h"
#include "core/board.h"
#include "mcts/engine.h"

namespace ninuki {

// How hard the opponent on the Play page tries.
struct Level {
  const char* name;
  int64_t visits = 0;     // 0 for no limit but the time.
  float temperature = 0;  // Above 0 it does not search, but draws from the network's choices.
};

inline constexpr std::array<Level, 7> kLevels = {{{"Beginner", 1, 4},
                                                  {"Casual", 1, 1.5},
                                                  {"Club", 1},
                                                  {"Strong", 24},
                                                  {"Expert", 300},
                                                  {"Master", 5000},
                                                  {"Full strength"}}};

// The game must not be over. It thinks about a random image of the board, so that games differ.
SearchResult move_at_level(const Level& level, const Network& network, EngineConfig config,
                           const Board& board, Random& random, const std::stop_token& stop);

}  // namespace ninuki
