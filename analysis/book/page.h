#pragma once

#include <optional>
#include <vector>

#include "analysis/book/reader.h"
#include "core/game.h"
#include "mcts/analysis.h"

namespace ninuki {

struct PageMove : AnalyzedMove {
  bool has_value = false;    // Or else only games or a note mention it.
  bool is_followed = false;  // The position after it has an entry.
  float cost = kNever;       // What a line pays for it.
  MoveTally tally;
  Note note;
  bool is_guess = false;       // Its value rests on a few visits.
  int resists = 0;             // If it is all but lost: about how many moves the game lasts. Or 0.
  bool leads_to_note = false;  // Set by walk_book.

  bool is_judged() const { return has_value && !is_guess; }
};

// All that a book has on one position, turned the way that it was asked for.
struct BookPage {
  uint64_t key = 0;  // The same for all its images and transpositions.
  Color to_move = Color::kBlack;
  std::optional<Entry> entry;
  std::vector<PageMove> moves;  // Those with values, the best first; then the most played.
  BookReader::Totals totals;

  // Adds it at the end if it is not there.
  PageMove& listed(Point representative);
};

struct PageOptions {
  GameFilter filter;
  size_t longest_line = 16;
};

// The board's rules must be the book's.
BookPage read_page(BookReader& book, const Board& board, const PageOptions& options = {});

// The best move, if the book has proved it or looked beyond it.
std::optional<Point> book_move(BookReader& book, const Board& board);

// By the number of the move, from 1.
struct Departures {
  std::optional<size_t> from_book;  // The first move to a position that has no entry.
  std::optional<size_t>
      from_repertoire;                  // The first that is marked `avoid`, or passes up a `play`.
  std::vector<Point> repertoire_moves;  // What was to be played there.
};
Departures find_departures(BookReader& book, const Game& game);

}  // namespace ninuki
