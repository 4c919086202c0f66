#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"
#include "core/board.h"
#include "mcts/search.h"

namespace ninuki {

// What the search made of one position, for its side to move.
struct SearchRecord {
  uint64_t model = 0;
  int visits = 0;
  float raw_value = 0;
  float value = 0;
  Proof proof;
  std::vector<MoveReport> moves;  // Those searched, and the likeliest of the rest.
};

// A self-play game. It holds what was found, not training targets, so that any network and any
// recipe can learn from it.
struct StoredGame {
  uint64_t id = 0;
  Rules rules;
  Position start;
  std::vector<Point> moves;
  std::vector<SearchRecord> searches;  // For the last moves: the opening has none.
  Outcome outcome;

  size_t first_searched_move() const { return moves.size() - searches.size(); }
};

// Values are kept to 1/32767, and priors to 5%.
void write_game(const StoredGame& game, ByteWriter& writer);
// Replays the game. One that is malformed, or breaks its rules, is a user error.
StoredGame read_game(ByteReader& reader);

}  // namespace ninuki
