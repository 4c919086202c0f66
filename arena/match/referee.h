#pragma once

#include <array>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/players/player.h"
#include "selfplay/openings.h"

namespace ninuki {

struct Seat {
  Player* player;
  Limits limits;  // At the start of the game.
};

struct PlayedGame {
  std::vector<Point> moves;  // From the empty board, the opening's included.
  int opening_moves = 0;
  Result result = Result::kOngoing;
  std::string reason;  // One word: the rules' own, or a Forfeit's.
  std::string detail;  // What a player that forfeited did.
  // By colour: the seconds that it thought, and all that its clock gave it (0 without a clock).
  std::array<double, 2> seconds{};
  std::array<double, 2> clock_seconds{};
};

// Plays one game, with `seats` by colour. Returns nothing if it was stopped.
std::optional<PlayedGame> referee_game(const Rules& rules, const Opening& opening,
                                       std::array<Seat, 2> seats, const std::stop_token& stop);

}  // namespace ninuki
