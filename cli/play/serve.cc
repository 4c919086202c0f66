#include <algorithm>
#include <chrono>

#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/players.h"
#include "cli/play/serving.h"

namespace ninuki {
namespace {

std::vector<RunFolder> runs_under(const Path& folder) {
  std::vector<RunFolder> runs;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (const RunFolder run(entry.path()); run.holds_run()) runs.push_back(run);
  }
  std::ranges::sort(runs, {}, &RunFolder::root);
  return runs;
}

void run_serve(const Arguments& arguments) {
  const Interrupt interrupt;
  std::vector<RunFolder> named;
  for (const std::string& name : arguments.all("--run")) named.emplace_back(name).config();
  Rules rules = rules_for({arguments.text("--model").value_or("shipped")}, arguments);
  if (const auto book = arguments.text("--book"))
    rules = rules_of_book(open_book(*book, arguments), arguments);

  const auto server =
      serve_pages(arguments, [named] { return named.empty() ? runs_under("runs") : named; }, rules);
  print("{}", arguments.json() ? to_line({{"address", server->address()}}) : server->address());
  std::cout.flush();
  Console().note("Open that in a browser. Ctrl-C stops the server.");
  while (!interrupt.has_come()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Serve pages to play, analyse, explore openings and watch training",
          .example = "serve --run runs/quick --book my.book",
          .options = with_address(
              {{"--run", "DIR", "A run to show and play; default: all in runs/", kRepeated},
               {"--book", "BOOK", "A book to explore and keep notes in; default: shipped"},
               model_option()}),
          .run = run_serve};
}

}  // namespace ninuki
