#include "arena/match/match.h"

#include "arena/match/match_json.h"
#include "base/checksum.h"
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/players.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr int64_t kDefaultPairs = 100;
constexpr int64_t kMostPairs = 100'000;

std::optional<Sprt> parse_sprt(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--sprt");
  if (!text) return std::nullopt;
  std::vector<double> numbers;
  for (const std::string_view piece : split(*text, ", ")) {
    numbers.push_back(parse_number<double>(piece).value_or(NAN));
  }
  if (numbers.size() == 2) numbers.insert(numbers.end(), {Sprt().alpha, Sprt().beta});
  const auto is_rate = [](double rate) { return rate > 0 && rate < 0.5; };
  const bool is_valid = numbers.size() == 4 && -1000 <= numbers[0] && numbers[0] < numbers[1] &&
                        numbers[1] <= 1000 && is_rate(numbers[2]) && is_rate(numbers[3]);
  if (!is_valid) {
    throw UserError(
        "--sprt: {} is not ELO0,ELO1[,ALPHA,BETA] with -1000 <= ELO0 < ELO1 <= 1000 and rates "
        "between 0 and 0.5; try 0,20",
        quote(*text));
  }
  return Sprt{.elo0 = numbers[0], .elo1 = numbers[1], .alpha = numbers[2], .beta = numbers[3]};
}

MatchPlan make_plan(const Arguments& arguments) {
  const std::vector names = {arguments.required("A"), arguments.required("B")};
  MatchPlan plan{.rules = rules_for(names, arguments), .sprt = parse_sprt(arguments)};
  std::shared_ptr<const Model> judge;
  if (auto shipped = find_shipped_model(plan.rules))
    judge = std::make_shared<Model>(std::move(*shipped));
  for (size_t side = 0; side < 2; ++side) {
    plan.entrants[side] = make_entrant(names[side], plan.rules, arguments.seed());
    plan.settings[side] = PlayerSettings::from(limit_settings(arguments),
                                               arguments.settings(side == 0 ? "--a" : "--b"),
                                               Setting{.key = "visits", .value = "400"});
    judge = more_experienced(judge, plan.entrants[side].model);
  }
  const std::optional<std::string> file = arguments.text("--openings");
  plan.openings = file ? OpeningSource::from_file(*file, plan.rules,
                                                  [](const auto& line) { Console().note(line); })
                       : OpeningSource::generated(plan.rules, judge, arguments.seed());
  const int64_t available = plan.openings.count.value_or(kMostPairs);
  plan.pairs = arguments.integer("--pairs", 1, kMostPairs)
                   .value_or(file || plan.sprt ? available : kDefaultPairs);
  if (plan.pairs > available) {
    throw UserError(
        "--pairs: {} has only {} distinct openings; ask for fewer, or leave out --openings",
        file.value_or(""), available);
  }
  return plan;
}

// The same command finds its unfinished match again, and after a finished one starts anew.
MatchFolder default_folder(const MatchTerms& terms) {
  uint64_t key = checksum(terms.rules.to_stored() + terms.openings);
  for (const MatchTerms::Side& side : terms.sides) key = checksum(side.id + side.settings, key);
  for (int number = 1;; ++number) {
    MatchFolder folder(formatted("matches/{}-{}", to_hex(key).substr(0, 8), number));
    if (!exists(folder.result_path())) return folder;
  }
}

void print_match(const MatchStanding& standing, const MatchPlan& plan) {
  const MatchScore& score = standing.score;
  for (size_t side = 0; side < 2; ++side) {
    const Entrant& entrant = plan.entrants[side];
    const bool has_limits = entrant.model || plan.settings[side].visits == 0;
    const double clock_used = score.clock_used(side);
    print("{}: {}{}{}", "AB"[side], entrant.name,
          has_limits ? " (" + plan.settings[side].limits_text() + ")" : "",
          std::isfinite(clock_used) ? ", used " + percent(clock_used) + " of its clock" : "");
  }
  print("{} games of {}, counted from A's side\n", score.total.games(), plan.rules.to_string());
  if (score.total.games() == 0) return;
  print("{:<20}{:>7}{:>7}{:>7}{:>8}", "", "wins", "draws", "losses", "score");
  const auto print_row = [](const std::string& name, const Tally& tally) {
    print("{:<20}{:>7}{:>7}{:>7}{:>8}", name, tally.wins, tally.draws, tally.losses,
          percent(tally.share()));
  };
  print_row("all", score.total);
  for (const Color color : kColors) {
    print_row("as " + side_name(color, plan.rules), score.by_color[index_of(color)]);
  }
  for (const auto& [reason, tally] : score.by_reason) print_row("by " + reason, tally);
  const Pentanomial& pairs = score.pentanomial;
  print("\nPairs with 0, 1/2, 1, 3/2 and 2 points: {} {} {} {} {}", pairs[0], pairs[1], pairs[2],
        pairs[3], pairs[4]);
  print("Elo, with its 95% interval: {}", to_string(estimate_elo(pairs)));
  if (score.total.draws == 0 && std::min(score.total.wins, score.total.losses) == 0) {
    print("One player won every game, so only the end of the interval nearer 0 is measured.");
  }
  if (const int64_t played = score.total.games() / 2; 2 * score.split_pairs > played) {
    print("In {} of {} pairs one colour won both games. Either the players are close, or these",
          score.split_pairs, played);
    print("openings hide the gap; `ninuki openings --model STRONGER` makes sharper ones.");
  }
  if (const std::optional<Sprt>& sprt = plan.sprt) {
    const std::array verdicts = {"undecided", "H0 accepted", "H1 accepted"};
    print("SPRT of H0: {:+} Elo against H1: {:+}: {}, LLR {:.2f} ({:.2f} to {:.2f})", sprt->elo0,
          sprt->elo1, verdicts[static_cast<int>(standing.verdict)], sprt->llr(standing.tested),
          sprt->lower_bound(), sprt->upper_bound());
  }
}

void show_progress(Console& console, const MatchStanding& standing, const MatchPlan& plan) {
  const Tally& total = standing.score.total;
  double progress = static_cast<double>(total.games()) / static_cast<double>(2 * plan.pairs);
  std::string text = formatted("+{} ={} -{}  Elo {}", total.wins, total.draws, total.losses,
                               to_string(estimate_elo(standing.score.pentanomial)));
  if (plan.sprt) {
    const double llr = plan.sprt->llr(standing.tested);
    progress = std::max({progress, llr / plan.sprt->upper_bound(), llr / plan.sprt->lower_bound()});
    text += formatted("  LLR {:.2f}", llr);
  }
  console.show_status(progress, text);
}

void run_match(const Arguments& arguments) {
  const Interrupt interrupt;
  const MatchPlan plan = make_plan(arguments);
  const std::optional<std::string> out = arguments.text("--out");
  const MatchFolder folder = out ? MatchFolder(*out) : default_folder(plan.terms());
  Match match(plan, folder);
  const MatchStanding& standing = match.standing();

  Console console;
  if (standing.score.total.games() > 0) {
    console.note(formatted("{} already holds {} games.", folder.root().string(),
                           standing.score.total.games()));
  }
  remove(folder.result_path());
  const int threads = std::max(plan.settings[0].engine.threads, plan.settings[1].engine.threads);
  match.play(games_at_once(arguments, threads), interrupt.token(), [&](const MatchGames& games) {
    for (const auto& [number, game] : games) {
      if (game.detail.empty() || game.reason == "resigned") continue;
      const bool a_lost = value_for(color_of_a(number), game.result) < 0;
      console.note(formatted("Game {}: {} loses ({}): {}", number, a_lost ? 'A' : 'B', game.reason,
                             game.detail));
    }
    show_progress(console, standing, plan);
  });
  console.clear_status();

  const std::string result = to_line(to_json(standing, plan, folder));
  if (standing.is_finished) write_file_atomically(folder.result_path(), result + '\n');
  if (arguments.json()) {
    print("{}", result);
  } else {
    print_match(standing, plan);
    print("The games are in {}", folder.games_path().string());
  }
  if (!standing.is_finished) console.note("Stopped early. The same command goes on from here.");
}

}  // namespace

Command match_command() {
  return {
      .name = "match",
      .summary = "Play two players against each other, and say how sure the result is",
      .example = "match runs/quick classic --pairs 50 --seconds 0.01",
      .options = with_limits(
          {{"A", "", "A MODEL, shipped, classic, random or gtp:COMMAND", kRequired},
           {"B", "", "Likewise", kRequired},
           {"--pairs", "N", "Openings, each played with both colours; default 100, or the file's"},
           {"--openings", "FILE", "One a line; default: generated, balanced and distinct"},
           {"--sprt", "ELO0,ELO1",
            "Stop once either is accepted; add ,ALPHA,BETA for other than 0.05"},
           {"--a", "KEY=VALUE", "A's own limit, threads or search key", kRepeated},
           {"--b", "KEY=VALUE", "B's own", kRepeated},
           {"--out", "DIR", "Where to save and resume it; default: under matches/"}}),
      .run = run_match};
}

}  // namespace ninuki
