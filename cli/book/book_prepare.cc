#include "analysis/json/games_json.h"
#include "analysis/wording/wording.h"
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"
#include "core/notation.h"

namespace ninuki {
namespace {

Json with_games(Book& book, const std::vector<Habit>& habits, const GameFilter& filter) {
  Json all = Json::array();
  for (const Habit& habit : habits) {
    Json& one = all.emplace_back(to_json(habit));
    for (const BookGame& game : games_behind(book, habit, filter)) {
      one["played_in"].push_back(to_json(game));
    }
  }
  return all;
}

void print_habits(const char* heading, const std::vector<Habit>& habits) {
  print("\n{}\n", heading);
  print("{}", habits.empty() ? "None." : "As         Played, score    Book  Line");
  for (const Habit& habit : habits) {
    const std::string better = habit.better
                                   ? formatted("; {} has {}", to_string(habit.better->move),
                                               win_rate_text(habit.better->value))
                                   : "";
    print("{} {:>18} {:>7}  {}{}", side_name(habit.color, habit.line.board().rules()),
          tally_text(habit.tally), habit.value ? win_rate_text(*habit.value) : "?",
          to_string(habit.line.moves()), better);
  }
}

void run_book_prepare(const Arguments& arguments) {
  Book book = open_book(arguments.required("BOOK"), arguments);
  const GameFilter filter = filter_of(book, arguments);
  if (!filter.player) throw UserError("name the player, with --player");
  const Preparation found = prepare_against(book, lines_for(book, arguments).front(), filter,
                                            arguments.integer("--top", 1, 1000).value_or(10));
  const int64_t games = count_games(book, filter);
  if (arguments.json()) {
    print("{}", to_line({{"games", games},
                         {"lines", with_games(book, found.lines, filter)},
                         {"slips", with_games(book, found.slips, filter)},
                         {"unjudged", found.unjudged}}));
    return;
  }
  print("{} has {} game(s) in the book. Scores and win rates are that player's.",
        printable(*filter.player), games);
  print_habits("The lines played most", found.lines);
  print_habits("Where the last move goes wrong, by the book", found.slips);
  print("\n`book games` lists the games behind a count.");
  if (found.unjudged > 0) {
    print("{} habitual move(s) have no value yet; `book build` follows them.", found.unjudged);
  }
}

}  // namespace

Command book_prepare_command() {
  return {.name = "book prepare",
          .summary = "Show the lines that one player plays most, and where they go wrong",
          .example = "book prepare my.book --player rival",
          .options = with_book_and_line(with_filter({{"--top", "N", "Of each list; default 10"}})),
          .run = run_book_prepare};
}

}  // namespace ninuki
