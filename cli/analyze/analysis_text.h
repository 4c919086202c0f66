#pragma once

#include "analysis/book/page.h"
#include "analysis/review/review.h"

// Analyses, book pages and reviews as a terminal shows them.
namespace ninuki {

void print_analysis(const Board& board, const Analysis& analysis);
void print_page(const Board& board, const BookPage& page);
void print_departures(const Game& game, const Departures& departures);
void print_review(const Record& record, const Review& review);

}  // namespace ninuki
