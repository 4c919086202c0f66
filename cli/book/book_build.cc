#include "analysis/book/builder.h"
#include "analysis/book/page.h"
#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/players.h"
#include "cli/inputs/stopping.h"

namespace ninuki {
namespace {

constexpr double kUsualMinutes = 10;

void set_limits(BuildPlan& plan, const Arguments& arguments) {
  const Stopping stopping = stopping_of(
      arguments, "positions", plan.refreshes ? std::nullopt : std::optional(kUsualMinutes));
  plan.seconds = stopping.more_seconds;
  plan.total_positions = stopping.total_count;
  plan.total_cpu_seconds = stopping.total_cpu_seconds;
}

std::vector<Game> lines_to_grow(const Book& book, const Arguments& arguments) {
  std::vector<Game> lines;
  for (Game& line : lines_for(book, arguments)) {
    if (line.board().is_over()) {
      if (!arguments.has("--lines"))
        throw UserError("--moves: the game is over; leave out its last moves");
      if (line.moves().empty()) continue;
      line.undo();
    }
    if (arguments.has("--every-move")) {
      std::ranges::move(with_every_move(line), std::back_inserter(lines));
    } else {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

void run_book_build(const Arguments& arguments) {
  const Interrupt interrupt;
  BuildPlan plan{
      .visits = arguments.integer("--visits", 2, 10'000'000).value_or(kDefaultBookVisits),
      .threads = arguments.threads(),
      .refreshes = arguments.has("--refresh"),
      .stop = interrupt.token()};
  set_limits(plan, arguments);
  const Path path = own_book_path(arguments);
  const std::string name = arguments.text("--model").value_or("shipped");
  const bool is_new = !exists(path) && !plan.refreshes;
  const Rules rules = is_new ? rules_for({name}, arguments) : rules_of_book(Book(path), arguments);
  const Model model = load_model(name, rules);
  const Game start = starting_game(arguments, rules);
  Book::create(path, rules);
  Book book(path);
  plan.lines = lines_to_grow(book, arguments);
  plan.network = make_network(model);
  plan.model = model.id();

  Console console;
  const BuildProgress end = build_book(book, plan, [&](const BuildProgress& progress) {
    console.show_status(progress.share_done,
                        formatted("{} positions  {} searches. Ctrl-C saves and stops.",
                                  progress.totals.positions, progress.searches));
  });
  console.clear_status();
  if (arguments.json()) {
    print("{}", to_line({{"positions", end.totals.positions},
                         {"searches", end.searches},
                         {"cpu_seconds", rounded(end.totals.cpu_seconds, 1)},
                         {"exhausted", end.is_exhausted}}));
    return;
  }
  print("{} has {} positions, from {} of CPU time. This run made {} searches.", path.string(),
        end.totals.positions, clock_time(end.totals.cpu_seconds), end.searches);
  if (end.is_exhausted) {
    print("{}", plan.refreshes ? "Every entry is now proved or up to date."
                               : "All that was asked for is proved, so there is no more to grow.");
  }
  const std::optional<Entry> entry = book.find(canonical_hash(start.board()));
  if (!entry) return;
  print("{}. `book show` lists the moves.",
        standing_in_words(rules, start.board().to_move(), entry->value(), entry->proof()));
  if (entry->model != plan.model && !entry->proof().is_known()) {
    print("Some entries rest on model {}; --refresh searches them again.", to_hex(entry->model));
  }
}

}  // namespace

Command book_build_command() {
  return {.name = "book build",
          .summary = "Grow an opening book, or start one",
          .example = "book build my.book --moves K10 --minutes 5",
          .options = with_book_and_line(
              {{"--lines", "FILE", "Grow beyond each of these games in turn"},
               {"--every-move", "", "Give every move after the line the same effort", kSwitch},
               {"--minutes", "N", "For so many more; default 10"},
               {"--until", "KEY=N", "Or up to a total: positions=N or cpu-minutes=N", kRepeated},
               {"--visits", "N", "For each search; default 1000"},
               {"--refresh", "", "Redo the entries of other models or fewer visits", kSwitch},
               model_option()}),
          .run = run_book_build};
}

}  // namespace ninuki
