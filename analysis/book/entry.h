#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "core/board.h"
#include "mcts/search.h"

namespace ninuki {

// Growth goes to the cheapest line. Each move along it costs a little, and a poor move much more,
// so the book is deep where both sides play well (after Lincke's drop-out expansion).
inline constexpr float kNever = std::numeric_limits<float>::infinity();

// Beyond this value, how long a game lasts says more than how surely it is won.
inline constexpr float kAllButWon = 0.9F;

// A move of an entry. Its value and proof are for the side that plays it.
struct BookMove : MoveReport {
  enum class Standing : uint8_t {
    kGlimpsed,   // Hardly searched: search the position again before following it.
    kCandidate,  // Next in line for the book.
    kFollowed,   // It leads to an entry, whose value it has.
  };

  Standing standing = Standing::kGlimpsed;
  float cost_beyond = 0;  // If it is followed, that entry's cost.

  bool is_followed() const { return standing == Standing::kFollowed; }
};

// What a book knows of one position and its images, for the side to move.
struct Entry {
  Position position;  // The canonical image. Moves are representatives in it.
  uint64_t model = 0;
  int64_t visits = 0;           // Of its last search, which left out the followed moves.
  std::vector<BookMove> moves;  // The best first, once sorted. Never empty.
  Proof unlisted;               // No move that is not listed does better, if this is known.
  int length = 0;  // If it is all but won: the moves that quick games from it lasted. Or 0.

  float value() const { return moves.front().value; }
  Proof proof() const;
  void sort_moves();

  // What a line pays for one of the moves.
  float cost_of(const BookMove& move) const;
  // The best move that is neither followed nor proved.
  const BookMove* best_outside() const;
  // Of growing right here, and of growing here or anywhere beyond.
  float own_cost() const;
  float cost() const;

  std::string encode() const;
  // Anything malformed is a user error.
  static Entry decode(std::string_view bytes, int size);
};

}  // namespace ninuki
