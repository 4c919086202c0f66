#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/book/book.h"
#include "records/record.h"

// The games that a book holds beside the engine's values.
namespace ninuki {

// So many moves of each game are counted. The whole game is kept.
inline constexpr size_t kIndexedPlies = 40;

// The game must be legal under the book's rules. Its first `random_plies` were nobody's choice, and
// are not counted. False if the book already has it: the same moves, players, result and time.
bool add_game(Book& book, const Record& record, size_t random_plies = 0);

// One side of a game must fit all of these. That side is `color`, or else the side on which
// `player` played, or else the side that makes the move.
struct GameFilter {
  std::optional<std::string> player;  // In any letter case.
  std::optional<Color> color;
  std::optional<int64_t> least_rating;
  std::optional<int64_t> most_rating;
};

// For the side that made the move. Games with no result count in `games` alone.
struct MoveTally {
  int64_t games = 0;
  int64_t wins = 0;
  int64_t draws = 0;
  int64_t losses = 0;

  // Not a number if no game has a result.
  double score() const {
    return (static_cast<double>(wins) + static_cast<double>(draws) / 2) /
           static_cast<double>(wins + draws + losses);
  }
};

// "120 games, 54%", or nothing.
std::string tally_text(const MoveTally& tally);

// By the Point::index of the moves' representatives on `board`.
std::map<int, MoveTally> tallies_at(Book& book, const Board& board, const GameFilter& filter);

}  // namespace ninuki
