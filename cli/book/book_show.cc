#include "analysis/json/json_forms.h"
#include "cli/analyze/analysis_text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"

namespace ninuki {
namespace {

void run_book_show(const Arguments& arguments) {
  Book book = open_book(arguments.required("BOOK"), arguments);
  const PageOptions options{.filter = filter_of(book, arguments)};
  for (const Game& line : lines_for(book, arguments)) {
    const BookPage page = read_page(book, line.board(), options);
    if (arguments.json()) {
      print("{}", to_line(to_json(page)));
    } else {
      print_page(line.board(), page);
    }
  }
}

}  // namespace

Command book_show_command() {
  return {.name = "book show",
          .summary = "Show what a book has on a position",
          .example = "book show my.book --moves \"K10 L9\" --min-rating 1800",
          .options = with_book_and_line(
              with_filter({{"--lines", "FILE", "Show the end of each of these games"}})),
          .run = run_book_show};
}

}  // namespace ninuki
