#pragma once

#include <unordered_set>

#include "analysis/book/book.h"

namespace ninuki {

// The positions to do without, so that `most` are left. These are leaves, the most one-sided first
// and the best line after each reply last. Their parents keep their values, so the book's minimax
// stays as it is. Proved positions, those that lead to them and the first three moves always stay,
// and if they are too many, that is a user error.
std::unordered_set<uint64_t> spare_positions(Book& book, int64_t most);

// Makes candidates of the entry's moves that lead to those positions.
void stop_following(Entry& entry, const std::unordered_set<uint64_t>& spare, const Book& book);

}  // namespace ninuki
