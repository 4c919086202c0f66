#pragma once

#include <optional>
#include <vector>

#include "analysis/book/notes.h"

namespace ninuki {

struct NotedMove {
  MoveKey key;
  Note note;
  std::optional<Game> line;  // Up to and with the move.
};

// A book of version 1 names a note's position by its key alone. That is looked for along the book's
// moves and games, and up to two moves off them. A note that lies further out has no line.
std::vector<NotedMove> all_notes(Book& book);

// Joins the other's notes to the book's, and says how many changed.
int64_t copy_notes(Book& book, Book& other);

}  // namespace ninuki
