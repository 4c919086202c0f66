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

// Adds games in large lots. The plays of a lot fall all over their table, so each lot rewrites most
// of it, and they are sorted so that it does so only once.
class GameImport {
 public:
  explicit GameImport(Book& book) : book_(book) {}

  // The game must be legal under the book's rules. Its first `random_plies` were nobody's choice,
  // and are not counted.
  void add(const Record& record, size_t random_plies = 0);
  // Writes those that are waiting, in one transaction.
  void flush();

  int64_t added() const { return added_; }
  // Games that the book already had: the same moves, players, result and time.
  int64_t known() const { return known_; }

 private:
  struct Play {
    int64_t position;
    int32_t move;
    int32_t game;  // Of those that are waiting.

    auto operator<=>(const Play&) const = default;
  };

  Book& book_;
  std::vector<std::pair<Row, Result>> games_;
  std::vector<Play> plays_;
  size_t bytes_ = 0;
  int64_t added_ = 0;
  int64_t known_ = 0;
};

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
