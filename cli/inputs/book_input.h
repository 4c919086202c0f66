#pragma once

#include "analysis/book/game_index.h"
#include "cli/common/command.h"
#include "records/record.h"

// What the commands on books share.
namespace ninuki {

// BOOK, --moves and --position, and then the others.
std::vector<Option> with_book_and_line(const std::vector<Option>& options);

// To read: a file, or `shipped` for the rules that the flags give.
Book open_book(const std::string& name, const Arguments& arguments);
// The BOOK of a command that writes. `shipped` is a user error.
Path own_book_path(const Arguments& arguments);

// Adds --player, --color, --min-rating and --max-rating.
std::vector<Option> with_filter(std::vector<Option> options);
GameFilter filter_of(Book& book, const Arguments& arguments);

// The book's own. Flags that ask for others are a user error.
Rules rules_of_book(const Book& book, const Arguments& arguments);
// A game under other rules is a user error.
void check_rules_of_game(const Book& book, const Record& record);

// The games of the file after --lines, or else the one line of --moves and --position.
std::vector<Game> lines_for(const Book& book, const Arguments& arguments);

}  // namespace ninuki
