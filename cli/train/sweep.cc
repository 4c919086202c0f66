#include <algorithm>
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/config_input.h"
#include "cli/inputs/players.h"
#include "cli/inputs/stopping.h"
#include "training/loop/trainer.h"
#include "training/rating/rating_survey.h"
#include "training/rating/sweep_plan.h"

namespace ninuki {
namespace {

constexpr int kDefaultSeeds = 3;
constexpr int kCheckpoints = 5;
constexpr int64_t kDefaultGamesPerRun = 400;

// Seed by seed, so that a machine that slows down slows every recipe alike.
void train_all(const std::vector<SweepRecipe>& recipes, const Goal& goal, int threads,
               const std::stop_token& stop) {
  Console console;
  const size_t runs = recipes.size() * recipes[0].runs.size();
  for (size_t number = 0; number < runs && !stop.stop_requested(); ++number) {
    const SweepRecipe& recipe = recipes[number % recipes.size()];
    const RunFolder& run = recipe.runs[number / recipes.size()];
    Trainer trainer(run, recipe.configs[number / recipes.size()], std::nullopt,
                    [&](const std::string& message) { console.note(message); });
    if (trainer.progress_towards(goal) >= 1) continue;
    trainer.run(goal, threads, stop, [&](const Metrics&) {
      const double done = static_cast<double>(number) + trainer.progress_towards(goal);
      console.show_status(done / static_cast<double>(runs),
                          formatted("run {} of {}: {}", number + 1, runs, run.root().string()));
    });
  }
}

void play_up_to(int64_t games, RatingSurvey& survey, const Arguments& arguments,
                const std::stop_token& stop) {
  Console console;
  survey.play(
      games - survey.games(), arguments.threads(), arguments.seed(), stop, [&](const RatedGames&) {
        console.show_status(static_cast<double>(survey.games()) / static_cast<double>(games),
                            formatted("{} of {} rating games", survey.games(), games));
      });
}

const char* verdict_of(const EloEstimate& difference) {
  if (difference.low > 0) return "stronger";
  return difference.high < 0 ? "weaker" : "undecided";
}

Json result_of(const std::vector<SweepRecipe>& recipes, const RatingSurvey& survey) {
  Json result = {{"version", 1}, {"baseline", recipes[0].label}, {"seeds", recipes[0].runs.size()}};
  for (const SweepRecipe& recipe : std::span(recipes).subspan(1)) {
    const EloEstimate difference = survey.difference(recipe.runs, recipes[0].runs);
    Json entry = {{"label", recipe.label}, {"verdict", verdict_of(difference)}};
    entry.update(to_json(difference));
    result["differences"].push_back(entry);
  }
  result.update(survey.report().to_json());
  return result;
}

void print_sweep(const Json& result, const std::string& title) {
  print("{}\nAgainst {}, with 95% intervals over {} seeds:\n", title,
        result["baseline"].get<std::string>(), result["seeds"].get<int>());
  for (const Json& entry : result["differences"]) {
    const EloEstimate difference{
        .elo = entry["elo"], .low = entry["elo_low"], .high = entry["elo_high"]};
    print("{:>24}  {:<11}{}", to_string(difference), verdict_of(difference),
          entry["label"].get<std::string>());
  }
}

void run_sweep(const Arguments& arguments) {
  const Interrupt interrupt;
  const Path out = arguments.required("--out");
  const auto seeds = static_cast<int>(arguments.integer("--seeds", 2, 128).value_or(kDefaultSeeds));
  const std::vector<Setting> varied = arguments.settings("--vary");
  const std::vector<SweepRecipe> recipes =
      plan_sweep(varied, seeds, out, std::bind_front(read_config_with, std::cref(arguments)));
  const TrainConfig& baseline = recipes[0].configs[0];
  const Stopping stopping = stopping_of(arguments, "games", std::nullopt);
  if (stopping.total_count.value_or(1) == 0 || stopping.total_cpu_seconds.value_or(1) == 0) {
    throw UserError("--until: the runs would not train; give more than 0");
  }
  const int64_t games = arguments.integer("--games", 1, 100'000'000)
                            .value_or(kDefaultGamesPerRun * seeds * std::ssize(recipes));
  const PlayerSettings settings = PlayerSettings::from(
      limit_settings(arguments), {},
      Setting{.key = "visits", .value = std::to_string(baseline.rating.visits)});
  const auto is_of_network = [](const Setting& list) { return list.key.starts_with("network."); };
  if (settings.visits > 0 && std::ranges::any_of(varied, is_of_network)) {
    Console().note("Equal visits hide a network's speed; --seconds rates at equal time.");
  }
  RatingSurvey survey(baseline.rules, settings, out / "ratings.jsonl");
  OutputFile json(out / "sweep.json", FileKind::kText);
  OutputFile csv(out / "ratings.csv", FileKind::kText);
  OutputFile svg(out / "ratings.svg", FileKind::kText);

  train_all(recipes,
            {.total_games = stopping.total_count, .total_cpu_seconds = stopping.total_cpu_seconds},
            arguments.threads(), interrupt.token());
  if (!interrupt.has_come()) {
    for (const SweepRecipe& recipe : recipes) {
      for (const RunFolder& folder : recipe.runs) survey.add_run(folder, kCheckpoints);
    }
    play_up_to(games, survey, arguments, interrupt.token());
  }
  if (interrupt.has_come()) {
    Console().note("Stopped early. The same command goes on from here.");
    return;
  }

  const Json result = result_of(recipes, survey);
  const std::string title =
      formatted("Elo under {} at {}, from {} games", baseline.rules.to_string(),
                settings.limits_text(), survey.games());
  json.commit(to_line(result) + '\n');
  csv.commit(survey.report().to_csv());
  svg.commit(survey.report().to_svg(title));
  if (arguments.json()) {
    print("{}", to_line(result));
  } else {
    print_sweep(result, title);
    print("\nThe chart is {}, and every rating is in {}", svg.name(), csv.name());
  }
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Train some values of config keys on several seeds, and compare them",
      .example = "sweep quick --vary learner.reuse=2,4 --until cpu-minutes=2 --out sweeps/reuse",
      .options = with_limits(
          {config_option(),
           {"--vary", "KEY=A,B", "Values to try; the first is the baseline", kRepeated},
           {"--until", "KEY=N", "Each run's total: games=N or cpu-minutes=N", kRequired},
           {"--out", "DIR", "For the runs, the chart and the result", kRequired},
           {"--seeds", "N", "Runs of each combination; default 3"},
           {"--games", "N", "Rating games in all; default 400 for each run"},
           set_option()}),
      .run = run_sweep};
}

}  // namespace ninuki
