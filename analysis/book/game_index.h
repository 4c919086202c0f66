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

// Adds the games that the book lacks, and says how many.
int64_t copy_games(Book& book, Book& other);

struct BookGame {
  int64_t id = 0;
  std::array<RecordedPlayer, 2> players;
  std::string date;
  Result result = Result::kOngoing;
  std::string sgf;
};
// Those behind the tally of one move, the newest first.
std::vector<BookGame> games_with(Book& book, MoveKey move, Color mover, const GameFilter& filter);
// How many games have a side that fits.
int64_t count_games(Book& book, const GameFilter& filter);

// Each name, with its number of games, the most first.
std::vector<std::pair<std::string, int64_t>> player_names(Book& book);
// A name that no game has is a user error, which offers the nearest ones.
void check_player(Book& book, const GameFilter& filter);

}  // namespace ninuki
