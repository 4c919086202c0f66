#pragma once

#include <functional>
#include <string>

#include "analysis/book/page.h"

namespace ninuki {

// The part of a book to export: what lies beyond a line, the most important positions first.
struct Extent {
  Game start;
  size_t positions = 2000;
  size_t plies = kMaxMoves;  // Beyond the start.
};

// Visits each position once, by the cheapest line to it, and after those before it on that line.
// It goes on while `visit` returns true, whatever `extent.positions` is.
void walk_book(Book& book, const Extent& extent,
               const std::function<bool(const Game&, const BookPage&)>& visit);

// Each is a user error if the book does not have the start.
std::string export_sgf(Book& book, const Extent& extent, RecordFormat format);
std::string export_csv(Book& book, const Extent& extent);
// Lines whose value is within `margin` of 0, one a line. None is the start of another.
std::string export_openings(Book& book, const Extent& extent, double margin);
std::string export_report(Book& book, const Extent& extent);

}  // namespace ninuki
