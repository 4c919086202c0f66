#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"

namespace ninuki {
namespace {

void run_book_check(const Arguments& arguments) {
  Book book = open_book(arguments.required("BOOK"), arguments);
  book.check();
  const Book::Totals totals = book.totals();
  report(arguments, {{"valid", true}, {"positions", totals.positions}, {"games", totals.games}},
         "{} is sound: {} positions and {} games of {}.", book.path().string(), totals.positions,
         totals.games, book.rules().to_string());
}

}  // namespace

Command book_check_command() {
  return {.name = "book check",
          .summary = "Read a whole book, and check every row",
          .example = "book check my.book",
          .options = {{"BOOK", "", "The book's file", kRequired}},
          .run = run_book_check};
}

}  // namespace ninuki
