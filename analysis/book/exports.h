#pragma once

#include <functional>
#include <string>

#include "analysis/book/note_lines.h"
#include "analysis/book/notes.h"
#include "analysis/book/page.h"
#include "records/record.h"

namespace ninuki {

// The part of a book to export: what lies beyond a line, the most important positions first.
struct Extent {
  Game start;
  size_t positions = 2000;   // Those on the way to a note come on top.
  size_t plies = kMaxMoves;  // Beyond the start.
  GameFilter filter;
};

// The notes that a walk did not come by.
struct MissedNotes {
  std::vector<NotedMove> loose;  // No known line leads to them from the extent's first position.
  size_t outside = 0;            // They lie beside the start, or beyond the plies.
};

// Visits each position once, by the cheapest line to it, and after those before it on that line.
// Once `visit` has returned false it goes only where that leads to a note. Such a page may have no
// entry.
MissedNotes walk_book(Book& book, const Extent& extent,
                      const std::function<bool(const Game&, const BookPage&)>& visit);

struct BookExport {
  std::string text;
  size_t notes_outside = 0;
};

// Each is a user error if the book has nothing on the start.
BookExport export_sgf(Book& book, const Extent& extent, RecordFormat format);
BookExport export_csv(Book& book, const Extent& extent);
// Lines whose value is within `margin` of 0, one a line. None is the start of another.
BookExport export_openings(Book& book, const Extent& extent, double margin);
BookExport export_report(Book& book, const Extent& extent);
// The whole book, for FlatBook.
std::string export_flat(Book& book, const GameFilter& filter);

// The moves to a loose note, in words.
std::string place_of(const NotedMove& noted);

}  // namespace ninuki
