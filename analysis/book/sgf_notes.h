#pragma once

#include <string>

#include "analysis/book/notes.h"
#include "analysis/book/page.h"
#include "records/record.h"

// Notes into the comments of an exported book, and back.
namespace ninuki {

// The name that such a record has.
inline constexpr const char* kExportedBookName = "Opening book";

// A line each for the value and the games, and then the note.
std::string comment_on(const PageMove& move, Color mover, const Rules& rules);

bool is_exported_book(const Record& record);
// Joins its notes to the book's, and says how many changed. Its moves must be legal.
int64_t import_notes(Book& book, const Record& record);

}  // namespace ninuki
