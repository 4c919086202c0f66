#pragma once

#include "analysis/book/book.h"
#include "cli/common/command.h"
#include "records/record.h"

// What the commands on books share.
namespace ninuki {

// BOOK, --moves and --position, and then the others.
std::vector<Option> with_book_and_line(const std::vector<Option>& options);

// The book's own. Flags that ask for others are a user error.
Rules rules_of_book(const Book& book, const Arguments& arguments);
// A game under other rules is a user error.
void check_rules_of_game(const Book& book, const Record& record);

// The games of the file after --lines, or else the one line of --moves and --position.
std::vector<Game> lines_for(const Book& book, const Arguments& arguments);

}  // namespace ninuki
