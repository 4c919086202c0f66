#pragma once

#include <array>
#include <string>
#include <vector>

#include "arena/match/match_record.h"

namespace ninuki {

// Some games between two players.
struct RatedGames {
  // Only games with the very same rules and settings are ever counted together.
  std::string rules;
  std::string settings;
  std::array<std::string, 2> ids;
  std::array<Tally, 2> first_by_color;  // The first player's results as Black, and as White.
  int forfeits = 0;                     // How many were not decided on the board.
  // A hash of the openings, or 0 in logs from version 0.1. The same players on the same openings
  // are one trial, however often it was played or stored.
  uint64_t openings = 0;

  int64_t games() const { return first_by_color[0].games() + first_by_color[1].games(); }
};

// A rating log has one RatedGames on each line. A missing one is empty.
std::vector<RatedGames> read_rating_log(const Path& path);
void append_to_rating_log(const Path& path, const RatedGames& games);

// A saved match's games, one at a time. Players with different settings are a user error.
std::vector<RatedGames> rated_games_of(const MatchFolder& folder);

}  // namespace ninuki
