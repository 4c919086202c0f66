#include <algorithm>

#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/players.h"
#include "training/rating/rating_survey.h"

namespace ninuki {
namespace {

constexpr int64_t kDefaultGamesPerPlayer = 100;
constexpr int kDefaultCheckpoints = 16;

using Report = RatingSurvey::Report;

void print_groups(const std::vector<RunGroup>& groups) {
  print("\nMean Elo at equal CPU time, and its standard deviation between the runs:\n");
  std::string heading = "runs";
  for (const auto& summary : groups[0].summaries)
    heading += formatted("{:>14}", clock_time(summary.cpu_seconds));
  print("{}  config", heading);
  for (const RunGroup& group : groups) {
    std::string line = formatted("{:>4}", group.curves.size());
    for (const RunGroup::Summary& summary : group.summaries) {
      const std::string spread =
          group.curves.size() > 1 ? formatted(" sd {:.0f}", summary.spread) : "";
      line += formatted(
          "{:>14}", std::isnan(summary.mean) ? "-" : formatted("{:+.0f}{}", summary.mean, spread));
    }
    print("{}  {}", line, group.label);
  }
  print("A - stands where a run has no rated checkpoint near that time; see --checkpoints.");
}

void print_ratings(const Report& report, const std::string& title) {
  print("{}\n\n{:>6}{:>18}{:>7}{:>10}  player", title, "Elo", "95% interval", "games", "CPU time");
  for (const RatingSurvey::Row& row : report.rows) {
    const bool is_zero = &row == report.rows.data();
    const std::string interval = formatted("{:+.0f} to {:+.0f}", row.rating.low, row.rating.high);
    print("{:>+6.0f}{:>18}{:>7}{:>10}  {}", row.rating.elo, is_zero ? "fixed" : interval, row.games,
          row.counters ? clock_time(row.counters->cpu_seconds) : "", row.name);
  }
  print("\nMoving first is worth {} on these openings.", to_string(report.first_move_advantage));
  if (report.curves.size() > 1) print_groups(group_runs(report.curves));
}

void play_more(RatingSurvey& survey, const Arguments& arguments, const PlayerSettings& settings,
               const Interrupt& interrupt) {
  const int64_t wanted = arguments.integer("--games", 0, 100'000'000)
                             .value_or(kDefaultGamesPerPlayer * (survey.players() - 1));
  Console console;
  int64_t played = 0;
  int64_t forfeits = 0;
  survey.play(wanted, games_at_once(arguments, settings.engine.threads), arguments.seed(),
              interrupt.token(), [&](const RatedGames& games) {
                played += games.games();
                forfeits += games.forfeits;
                console.show_status(static_cast<double>(played) / static_cast<double>(wanted),
                                    formatted("{} of {} new games", played, wanted));
              });
  console.clear_status();
  if (forfeits > 0) {
    console.note(formatted("{} new games were forfeited; `ninuki match` shows why.", forfeits));
  }
  if (survey.games_repeated() > 0) {
    console.note(
        formatted("{} stored games repeat others, and count once.", survey.games_repeated()));
  }
  if (survey.games_left_out() > 0) {
    console.note(
        formatted("{} stored games had other rules, limits or search keys, and do not count.",
                  survey.games_left_out()));
  }
}

void run_rate(const Arguments& arguments) {
  const Interrupt interrupt;
  const std::vector<std::string> names = arguments.all("PLAYER_OR_RUN");
  const auto is_run = [](const std::string& name) {
    std::error_code too_long_for_a_path;
    return std::filesystem::is_directory(name, too_long_for_a_path);
  };
  // A run's own limit lets its own games count.
  const auto first_run = std::ranges::find_if(names, is_run);
  const RatingConfig rating =
      first_run == names.end() ? RatingConfig() : RunFolder(*first_run).config().rating;
  const PlayerSettings settings =
      PlayerSettings::from(limit_settings(arguments), arguments.settings("--set"),
                           Setting{.key = "visits", .value = std::to_string(rating.visits)});
  const Rules rules = rules_for(names, arguments);
  const Path out = arguments.text("--out").value_or(
      names.size() == 1 && is_run(names[0]) ? names[0] : "ratings");
  const auto checkpoints =
      arguments.integer("--checkpoints", 1, 1000).value_or(kDefaultCheckpoints);

  RatingSurvey survey(rules, settings, out / "ratings.jsonl");
  for (const std::string& name : names) {
    if (is_run(name)) {
      survey.add_run(RunFolder(name), static_cast<int>(checkpoints));
    } else {
      survey.add_player(make_entrant(name, rules, arguments.seed()));
    }
  }
  for (const std::string& match : arguments.all("--match")) {
    for (const RatedGames& pair : rated_games_of(MatchFolder(match))) survey.add_games(pair);
  }
  OutputFile csv(out / "ratings.csv", FileKind::kText);
  OutputFile svg(out / "ratings.svg", FileKind::kText);
  play_more(survey, arguments, settings, interrupt);

  const Report report = survey.report();
  const std::string title = formatted("Elo under {} at {}, from {} games", rules.to_string(),
                                      settings.limits_text(), survey.games());
  csv.commit(report.to_csv());
  svg.commit(report.to_svg(title));
  if (arguments.json()) {
    print("{}", to_line(report.to_json()));
  } else {
    print_ratings(report, title);
    print("\nWrote {} and {}", (out / "ratings.csv").string(), (out / "ratings.svg").string());
  }
}

}  // namespace

Command rate_command() {
  return {.name = "rate",
          .summary = "Rate checkpoints, runs and other players on one scale",
          .example = "rate runs/quick",
          .options = with_limits(
              {{"PLAYER_OR_RUN", "", "Run folders, or any players that match takes", kAtLeastOne},
               {"--games", "N", "New games to play; default 100 for each player"},
               {"--checkpoints", "N", "The most to rate from each run; default 16"},
               {"--match", "DIR", "Count this saved match's games too", kRepeated},
               {"--set", "KEY=VALUE", "Threads or a search key, for every player", kRepeated},
               {"--out", "DIR",
                "For results, CSV and SVG; default: a lone run's folder, or ratings/"}}),
          .run = run_rate};
}

}  // namespace ninuki
