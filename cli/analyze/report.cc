#include <set>

#include "analysis/json/json_forms.h"
#include "analysis/wording/wording.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/games_input.h"
#include "cli/inputs/players.h"

namespace ninuki {
namespace {

constexpr size_t kMostGames = 10'000;

void print_score(const std::string& name, const PlayerReport::Score& score) {
  print("{:<24}{:>6}{:>6}{:>6}{:>7}", name, score.games, score.wins, score.draws, score.losses);
}

void print_mistakes(const PlayerReport& report, MistakeKind kind, size_t most) {
  constexpr std::array<const char*, kMistakeKinds> kHeadings = {
      "Wins missed", "Threats overlooked", "Pairs hung", "Bad opening moves", "Other mistakes"};
  std::vector<PlayerReport::Mistake> mistakes = report.mistakes;
  std::erase_if(mistakes, [&](const auto& one) { return one.kind != kind; });
  std::ranges::stable_sort(mistakes, {},
                           [](const auto& one) { return one.played.value - one.better.value; });
  print("\n{}: {}", kHeadings.at(static_cast<size_t>(kind)), mistakes.size());
  for (const auto& mistake : std::span(mistakes).first(std::min(most, mistakes.size()))) {
    const PlayerReport::PlayedGame& played = report.games[mistake.game];
    print("  {}, move {}: {} ({}) in place of {} ({})\n    after {}", played.where,
          mistake.index + 1, to_string(mistake.played.move), win_rate_text(mistake.played.value),
          to_string(mistake.better.move), win_rate_text(mistake.better.value),
          to_string(std::span(played.game.moves()).first(mistake.index)));
  }
}

void print_report(const PlayerReport& report, size_t most) {
  const Rules& rules = report.games[0].game.board().rules();
  print("{} made {} mistake(s) in {} moves.\n", printable(report.player), report.mistakes.size(),
        report.moves);
  print("{:<24}{:>6}{:>6}{:>6}{:>7}", "", "games", "wins", "draws", "losses");
  print_score("all", report.total);
  for (const Color color : kColors) {
    print_score("as " + side_name(color, rules), report.by_color[index_of(color)]);
    size_t shown = 0;
    for (const PlayerReport::Opening& opening : report.openings) {
      if (opening.color != color || ++shown > most) continue;
      print_score("  " + to_string(opening.moves), opening.score);
    }
  }
  for (int kind = 0; kind < kMistakeKinds; ++kind) {
    print_mistakes(report, static_cast<MistakeKind>(kind), most);
  }
}

std::vector<Record> games_of(const PlayerReport& report, const Arguments& arguments) {
  std::vector<Record> records;
  std::set<std::string> names;
  const Rules rules = rules_for({arguments.text("--model").value_or("shipped")}, arguments);
  use_legal_games(arguments.all("RECORDS"), arguments, rules,
                  [&](const Record& record, const Game&) {
                    for (const RecordedPlayer& player : record.players) names.insert(player.name);
                    if (report.side_in(record)) records.push_back(record);
                    if (records.size() > kMostGames)
                      throw UserError("a report takes up to {} games", kMostGames);
                  });
  names.erase("");
  if (records.empty()) throw unknown_player(report.player, {names.begin(), names.end()});
  return records;
}

void run_report(const Arguments& arguments) {
  const Interrupt interrupt;
  PlayerReport report{.player = arguments.required("--player")};
  const int64_t visits = arguments.integer("--visits", 2, 10'000'000).value_or(1000);
  const size_t most = arguments.integer("--top", 0, kMostGames).value_or(3);
  const std::vector<Record> records = games_of(report, arguments);
  std::map<std::string, std::shared_ptr<const Network>> networks;
  for (const Record& record : records) {
    auto& network = networks[record.rules_or({}).to_string()];
    if (!network)
      network = make_network(load_model(arguments.text("--model"), record.rules_or({})));
  }

  std::vector<std::optional<Review>> reviews(records.size());
  std::atomic<size_t> started = 0;
  Console console;
  run_on_threads(arguments.threads(), [&](int) {
    const size_t number = started++;
    if (number >= records.size() || interrupt.has_come()) return false;
    console.show_status(static_cast<double>(number) / static_cast<double>(records.size()),
                        records[number].where);
    const Game game = records[number].replay();
    Engine engine(*networks.at(game.board().rules().to_string()), {});
    reviews[number] = review_game(engine, game, records[number].result_of(game),
                                  {.visits = visits, .stop = interrupt.token()}, [](size_t) {});
    return true;
  });
  console.clear_status();
  for (size_t number = 0; const std::optional<Review>& review : reviews) {
    const Record& record = records[number++];
    if (review) report.add(record, record.replay(), report.side_in(record).value(), *review);
  }
  if (interrupt.has_come())
    console.note(formatted("Stopped early, after {} game(s).", report.games.size()));
  if (report.games.empty()) return;
  arguments.json() ? print("{}", to_line(to_json(report))) : print_report(report, most);
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Sum up one player's results, openings and mistakes",
          .example = "report my-games.pgn --player me",
          .options = {{"RECORDS", "", "Games, in any format that `convert` reads", kAtLeastOne},
                      {"--player", "NAME", "As the games name that player", kRequired},
                      {"--visits", "N", "For each position; default 1000"},
                      {"--top", "N", "Openings and mistakes to list of each kind; default 3"},
                      model_option()},
          .run = run_report};
}

}  // namespace ninuki
