#include "cli/inputs/book_input.h"

#include "base/error.h"
#include "books/shipped.h"
#include "cli/inputs/games_input.h"
#include "cli/inputs/players.h"

namespace ninuki {

std::vector<Option> with_book_and_line(const std::vector<Option>& options) {
  std::vector<Option> all = {
      {"BOOK", "", "The book's file, or to read, shipped", Option::Kind::kRequired},
      {"--moves", "MOVES", "The line; default: the empty board"},
      position_option()};
  all.insert(all.end(), options.begin(), options.end());
  return all;
}

Book open_book(const std::string& name, const Arguments& arguments) {
  return name == "shipped" ? shipped_book(arguments.rules()) : Book(name);
}

Path own_book_path(const Arguments& arguments) {
  if (Path path = arguments.required("BOOK"); path != "shipped") return path;
  throw UserError("the shipped book cannot change; `book merge my.book shipped` starts your own");
}

std::vector<Option> with_filter(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"--player", "NAME", "Count only this player's games"},
                  {"--color", "SIDE",
                   "The side that name and ratings are of; default: whoever makes the move"},
                  {"--min-rating", "N", "Count only games in which that side had at least this"},
                  {"--max-rating", "N", "Or at most this"}});
  return options;
}

GameFilter filter_of(Book& book, const Arguments& arguments) {
  GameFilter filter{.player = arguments.text("--player"),
                    .least_rating = arguments.integer("--min-rating", -100'000, 100'000),
                    .most_rating = arguments.integer("--max-rating", -100'000, 100'000)};
  if (const auto side = arguments.choice("--color", {"black", "white"})) {
    if (!filter.player && !filter.least_rating && !filter.most_rating) {
      throw UserError("--color: every game has both; add --player, --min-rating or --max-rating");
    }
    filter.color = kColors[*side];
  }
  located("--player", [&] { check_player(book, filter); });
  return filter;
}

Rules rules_of_book(const Book& book, const Arguments& arguments) {
  const Rules asked = arguments.rules(book.rules());
  // The words that made a book go on opening it, though `boat-pente` has come to mean more.
  Rules as_stored = asked;
  as_stored.boat_ending =
      Rules::from_stored(arguments.text("--rules").value_or("ninuki")).boat_ending;
  if (asked == book.rules() || as_stored == book.rules()) return book.rules();
  throw UserError(
      "{}: the book is for {}, not {}; leave out --rules and --size, or use another book",
      book.path().string(), book.rules().to_string(), asked.to_string());
}

void check_rules_of_game(const Book& book, const Record& record) {
  const Rules rules = record.rules.value_or(book.rules());
  if (rules == book.rules()) return;
  throw record.fault(formatted("a game of {}, and the book is for {}; use another book",
                               rules.to_string(), book.rules().to_string()));
}

std::vector<Game> lines_for(const Book& book, const Arguments& arguments) {
  const Rules rules = rules_of_book(book, arguments);
  const std::optional<std::string> file = arguments.text("--lines");
  if (!file) return {starting_game(arguments, rules)};
  if (arguments.has("--moves") || arguments.has("--position")) {
    throw UserError("--lines takes the place of --moves and --position; give one or the other");
  }
  std::vector<Game> lines;
  use_legal_games({*file}, arguments, rules, [&](const Record& record, const Game& game) {
    check_rules_of_game(book, record);
    lines.push_back(game);
  });
  return lines;
}

}  // namespace ninuki
