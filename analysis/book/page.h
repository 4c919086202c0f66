#pragma once

#include <optional>
#include <vector>

#include "analysis/book/game_index.h"
#include "analysis/book/notes.h"
#include "mcts/analysis.h"

namespace ninuki {

struct PageMove : AnalyzedMove {
  bool has_value = false;    // Or else only games or a note mention it.
  bool is_followed = false;  // The position after it has an entry.
  float cost = kNever;       // What a line pays for it.
  MoveTally tally;
  Note note;
};

// All that a book has on one position, turned the way that it was asked for.
struct BookPage {
  uint64_t key = 0;  // The same for all its images and transpositions.
  Color to_move = Color::kBlack;
  std::optional<Entry> entry;
  std::vector<PageMove> moves;  // Those with values, the best first; then the most played.
  Book::Totals totals;
};

struct PageOptions {
  GameFilter filter;
  size_t longest_line = 16;
};

// The board's rules must be the book's.
BookPage read_page(Book& book, const Board& board, const PageOptions& options = {});

// The best move, if the book has proved it or looked beyond it.
std::optional<Point> book_move(Book& book, const Board& board);

// By the number of the move, from 1.
struct Departures {
  std::optional<size_t> from_book;  // The first move to a position that has no entry.
  std::optional<size_t>
      from_repertoire;                  // The first that is marked `avoid`, or passes up a `play`.
  std::vector<Point> repertoire_moves;  // What was to be played there.
};
Departures find_departures(Book& book, const Game& game);

}  // namespace ninuki
