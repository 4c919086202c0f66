#include "analysis/json/json_forms.h"
#include "cli/analyze/analysis_text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"

namespace ninuki {
namespace {

GameFilter filter_of(const Arguments& arguments) {
  GameFilter filter{.player = arguments.text("--player"),
                    .least_rating = arguments.integer("--min-rating", -100'000, 100'000),
                    .most_rating = arguments.integer("--max-rating", -100'000, 100'000)};
  if (const auto side = arguments.choice("--color", {"black", "white"})) {
    if (!filter.player && !filter.least_rating && !filter.most_rating) {
      throw UserError("--color: every game has both; add --player, --min-rating or --max-rating");
    }
    filter.color = kColors[*side];
  }
  return filter;
}

void run(const Arguments& arguments) {
  Book book(arguments.required("BOOK"));
  const PageOptions options{.filter = filter_of(arguments)};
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
              {{"--lines", "FILE", "Show the end of each of these games"},
               {"--player", "NAME", "Count only this player's games"},
               {"--color", "SIDE", "The side that the name and ratings are of: black or white"},
               {"--min-rating", "N", "Of that side, or the player, or else whoever is to move"},
               {"--max-rating", "N", "Likewise"}}),
          .run = run};
}

}  // namespace ninuki
