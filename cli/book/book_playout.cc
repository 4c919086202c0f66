#include "analysis/book/playouts.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/players.h"
#include "core/notation.h"

namespace ninuki {
namespace {

std::vector<Trial> trials_for(Book& book, const Arguments& arguments) {
  const std::optional<int64_t> games = arguments.integer("--games", 1, 100'000);
  if (!arguments.has("--moves") && !arguments.has("--position") && !arguments.has("--lines")) {
    Random random(arguments.seed());
    std::vector<Trial> trials = spread_trials(book, static_cast<int>(games.value_or(200)), random);
    if (trials.empty())
      throw UserError("{}: no estimates to try; grow it first", book.path().string());
    return trials;
  }
  std::vector<Trial> trials;
  for (const Game& line : lines_for(book, arguments)) {
    const std::optional<Entry> entry = book.find(canonical_hash(line.board()));
    if (!entry) {
      throw UserError("{}: it has no entry for '{}'; `book build` adds one", book.path().string(),
                      to_string(line.moves()));
    }
    trials.push_back({.name = to_string(line.moves()),
                      .entries = std::vector<Entry>(games.value_or(20), *entry),
                      .line = line});
  }
  return trials;
}

void print_trial(const Trial& trial, bool as_json) {
  const auto [low, high] = trial.interval();
  if (!as_json) {
    print("{:>6} {:>10} {:>7}  {:>6} to {:>6}  {}", trial.results.size(),
          percent(trial.predicted()), percent(trial.actual()), percent(low), percent(high),
          trial.name +
              (trial.repeats == 0 ? "" : formatted(" ({} repeats left out)", trial.repeats)));
    return;
  }
  print("{}", to_line({{"from", trial.name},
                       {"games", trial.results.size()},
                       {"repeats", trial.repeats},
                       {"predicted", rounded(trial.predicted(), 4)},
                       {"actual", rounded(trial.actual(), 4)},
                       {"actual_low", rounded(low, 4)},
                       {"actual_high", rounded(high, 4)}}));
}

void write_games(const std::vector<Trial>& trials, OutputFile& out) {
  for (const Trial& trial : trials) {
    for (const Game& game : trial.games) {
      Record record = Record::of(game);
      record.tags.emplace_back("Name", "Played out from " + trial.name);
      out.append(write_record(record, RecordFormat::kSgf));
    }
  }
  out.commit();
}

void run_book_playout(const Arguments& arguments) {
  const Interrupt interrupt;
  Book book = open_book(arguments.required("BOOK"), arguments);
  const Rules rules = rules_of_book(book, arguments);
  const TrialPlan plan{.rules = rules,
                       .network = make_network(load_model(arguments.text("--model"), rules)),
                       .effort = arguments.number("--effort", 0.001, 10'000).value_or(10),
                       .threads = arguments.threads(),
                       .seed = arguments.seed(),
                       .stop = interrupt.token()};
  const auto out = arguments.output(FileKind::kText);
  std::vector<Trial> trials = trials_for(book, arguments);
  size_t games = 0;
  for (const Trial& trial : trials) games += trial.entries.size();
  Console console;
  play_trials(trials, plan, [&](size_t done) {
    console.show_status(static_cast<double>(done) / static_cast<double>(games),
                        formatted("{} of {} games", done, games));
  });
  console.clear_status();
  if (out && interrupt.has_come()) out->keep_old_file();
  if (out) write_games(trials, *out);
  if (!arguments.json()) {
    print("Win rates for the side to move\n\n Games  Predicted  Actual      95% interval  From");
  }
  for (const Trial& trial : trials) {
    if (!trial.results.empty()) print_trial(trial, arguments.json());
  }
}

}  // namespace

Command book_playout_command() {
  return {.name = "book playout",
          .summary = "Play games out from a book's positions, to see if its values come true",
          .example = "book playout my.book --games 50",
          .options = with_book_and_line(
              {{"--lines", "FILE", "Play from the end of each of these games"},
               {"--games", "N", "For each line (20), or with none, spread from lost to won (200)"},
               {"--effort", "X", "Times the book's visits, for each move; default 10"},
               {"--out", "SGF", "Keep the games"},
               model_option()}),
          .run = run_book_playout};
}

}  // namespace ninuki
