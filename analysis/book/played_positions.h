#pragma once

#include <vector>

#include "analysis/book/book.h"
#include "core/game.h"

namespace ninuki {

// Positions beyond the lines that have no entry yet, and to which the book's notes or games lead.
// Those on the way to a note come first, and then the most played. Up to 20,000 are given.
std::vector<Position> played_positions(Book& book, const std::vector<Game>& lines);

}  // namespace ninuki
