#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "analysis/book/entry.h"
#include "core/symmetry.h"

namespace ninuki {

// What the user says of a move. Those marked `play` are the repertoire.
struct Note {
  enum class Choice : uint8_t { kNone, kPlay, kAvoid };
  static constexpr size_t kLongest = 10'000;

  Choice mark = Choice::kNone;
  std::string text;

  bool operator==(const Note&) const = default;
};

// "none", "play" or "avoid".
std::string to_string(Note::Choice mark);
Note::Choice parse_mark(std::string_view word);
// "[play] the text", or nothing.
std::string note_text(const Note& note);

// One side of a game must fit all of these. That side is `color`, or else the side that makes the
// move.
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

// A move as a book names it: the key of its position, and its representative in the canonical
// image.
struct MoveKey {
  int64_t position;
  int64_t move;

  static MoveKey of(const Board& board, Point move);
  auto operator<=>(const MoveKey&) const = default;
};

// What it takes to show a book, however that is stored.
class BookReader {
 public:
  struct Totals {
    int64_t positions = 0;
    int64_t games = 0;
    double cpu_seconds = 0;
  };

  virtual ~BookReader() = default;

  virtual const Rules& rules() const = 0;
  virtual Totals totals() = 0;
  virtual std::optional<Entry> find(uint64_t key) = 0;
  // These two are by the Point::index of the moves' representatives on `board`.
  virtual std::map<int, MoveTally> tallies_at(const Board& board, const GameFilter& filter) = 0;
  virtual std::map<int, Note> notes_at(const Board& board) = 0;
  // `work` sees the book as it is at one moment.
  virtual void read(const std::function<void()>& work) { work(); }
  [[noreturn]] virtual void refuse_damaged(std::string_view cause) const = 0;

  Canonical canonical(const Position& position) const {
    return canonical_form(position, rules().size);
  }
  // Of the position that one of an entry's moves leads to.
  uint64_t key_after(const Entry& entry, Point move) const;
  // Turns a stored move, the Point::index of one in the canonical image, into its representative on
  // `board`.
  Point move_on(const Board& board, int64_t stored) const;
  // The move, which a sound book never has illegal.
  Point legal_move(const Board& board, Point move) const;
};

}  // namespace ninuki
