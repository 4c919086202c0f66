#include "analysis/review/puzzles.h"

#include <unordered_set>

#include "analysis/json/search_json.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/games_input.h"
#include "cli/inputs/players.h"
#include "core/notation.h"
#include "core/symmetry.h"

namespace ninuki {
namespace {

void run_puzzles(const Arguments& arguments) {
  const Interrupt interrupt;
  const auto out = arguments.output(FileKind::kText);
  const int64_t wanted = arguments.integer("--count", 1, 10'000).value_or(500);
  const std::string name = arguments.text("--model").value_or("shipped");
  std::optional<Rules> rules;
  std::optional<Engine> engine;
  std::unordered_set<uint64_t> seen;
  std::vector<std::string> lines;
  Console console;
  const auto take = [&](const Record& record, const Game& game) {
    if (std::ssize(lines) >= wanted || interrupt.has_come()) return;
    if (!rules) rules = game.board().rules();
    if (game.board().rules() != rules) throw record.fault("its rules are not the first game's");
    if (!engine) engine.emplace(*make_network(load_model(name, *rules)), EngineConfig());
    const std::optional<Puzzle> puzzle = find_puzzle(*engine, game);
    if (!puzzle || !seen.insert(canonical_form(puzzle->position, rules->size).key).second) return;
    lines.push_back(to_line({{"position", position_text(puzzle->position, rules->size)},
                             {"wins", names_of(puzzle->wins)},
                             {"plies", puzzle->plies},
                             {"grade", puzzle->grade}}));
    console.show_status(static_cast<double>(lines.size()) / static_cast<double>(wanted),
                        record.where);
  };
  use_legal_games(arguments.all("RECORDS"), arguments, rules_for({name}, arguments), take);
  console.clear_status();
  if (!rules || lines.empty()) throw UserError("no game ends in a win that makes a puzzle");
  if (interrupt.has_come()) out->keep_old_file();
  out->append(
      to_line({{"format", "ninuki-puzzles"}, {"version", 1}, {"rules", rules->to_string()}}));
  for (const std::string& line : lines) out->append('\n' + line);
  out->commit("\n");
  report(arguments, {{"puzzles", lines.size()}, {"out", out->name()}},
         "Wrote {} puzzles to {}. The Puzzles page opens it.", lines.size(), out->name());
}

}  // namespace

Command puzzles_command() {
  return {.name = "puzzles",
          .summary = "Find forced wins in games, in which every other move is proved to lose",
          .example = "puzzles runs/quick --out my-puzzles.jsonl",
          .options = {{"RECORDS", "", "Files of games, or run folders", kAtLeastOne},
                      {"--out", "PATH", "The file to write", kRequired},
                      {"--count", "N", "The most to find; default 500"},
                      model_option()},
          .run = run_puzzles};
}

}  // namespace ninuki
