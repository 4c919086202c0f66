#include "arena/match/match_json.h"
#include "base/parallel.h"
#include "models/shipped.h"
#include "python/bindings.h"
#include "python/contender.h"
#include "python/long_work.h"
#include "training/rating/rating_survey.h"

namespace ninuki::python {
namespace {

// The folder that the caller named, or else one that lasts for this call.
class WorkFolder {
 public:
  explicit WorkFolder(const std::optional<Path>& named) {
    if (!named) temporary_ = nb::module_::import_("tempfile").attr("TemporaryDirectory")();
    path_ = named ? *named : nb::cast<Path>(temporary_.attr("name"));
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    try {
      if (temporary_) temporary_.attr("cleanup")();
    } catch (nb::python_error& error) {
      error.discard_as_unraisable("removing a temporary folder");
    }
  }

  const Path& path() const { return path_; }

 private:
  nb::object temporary_;
  Path path_;
};

void choose_openings(MatchPlan& plan, const std::optional<Path>& file, std::optional<int64_t> pairs,
                     uint64_t seed) {
  std::shared_ptr<const Model> judge;
  if (auto shipped = find_shipped_model(plan.rules))
    judge = std::make_shared<Model>(std::move(*shipped));
  for (const Entrant& entrant : plan.entrants) judge = more_experienced(judge, entrant.model);
  plan.openings = file ? OpeningSource::from_file(*file, plan.rules, warn)
                       : OpeningSource::generated(plan.rules, judge, seed);
  plan.pairs = pairs.value_or(plan.openings.count.value_or(100));
  check_range("pairs", plan.pairs, 1, plan.openings.count.value_or(100'000));
}

Dict play_match(const PlayerArgument& a, const PlayerArgument& b, std::optional<int64_t> pairs,
                const std::optional<std::string>& rules, const std::optional<Path>& openings,
                const std::optional<nb::dict>& a_keys, const std::optional<nb::dict>& b_keys,
                int games_at_once, uint64_t seed, const std::optional<Path>& out,
                const nb::kwargs& keys) {
  check_range("games_at_once", games_at_once, 1, kMostThreads);
  const auto settings_with = [&](const std::optional<nb::dict>& own, const std::string& where) {
    return PlayerSettings::from(settings_of(keys, "match"),
                                settings_of(own.value_or(nb::dict()), where),
                                Setting{.key = "visits", .value = "400"});
  };
  const std::array settings = {settings_with(a_keys, "a_keys"), settings_with(b_keys, "b_keys")};
  const WorkFolder work(out);
  Json result;
  run_interruptibly([&](const std::stop_token& stop) {
    const std::array contenders = {Contender(a), Contender(b)};
    MatchPlan plan{.rules = Contender::rules_for(contenders, rules), .settings = settings};
    for (size_t side = 0; side < 2; ++side)
      plan.entrants[side] = contenders[side].entrant_for(plan.rules, seed);
    choose_openings(plan, openings, pairs, seed);
    const MatchFolder folder(work.path());
    Match match(plan, folder);
    remove(folder.result_path());
    match.play(games_at_once, stop, [](const MatchGames&) {});
    result = to_json(match.standing(), plan, folder);
    if (match.standing().is_finished)
      write_file_atomically(folder.result_path(), to_line(result) + '\n');
  });
  if (!out) result["folder"] = nullptr;
  return to_dict(result);
}

Dict rate(const std::vector<PlayerArgument>& players, std::optional<int64_t> games,
          const std::optional<std::string>& rules, int games_at_once, uint64_t seed,
          const std::optional<Path>& out, const nb::kwargs& keys) {
  check_range("the number of players", std::ssize(players), 1, 1000);
  check_range("games", games.value_or(0), 0, 100'000'000);
  check_range("games_at_once", games_at_once, 1, kMostThreads);
  const PlayerSettings settings = PlayerSettings::from(
      settings_of(keys, "rate"), {},
      Setting{.key = "visits", .value = std::to_string(RatingConfig().visits)});
  const WorkFolder work(out);
  Json report;
  run_interruptibly([&](const std::stop_token& stop) {
    const std::vector<Contender> contenders(players.begin(), players.end());
    const Rules agreed = Contender::rules_for(contenders, rules);
    RatingSurvey survey(agreed, settings, work.path() / "ratings.jsonl");
    for (const Contender& contender : contenders)
      survey.add_player(contender.entrant_for(agreed, seed));
    survey.play(games.value_or(100 * std::ssize(players)), games_at_once, seed, stop,
                [](const RatedGames&) {});
    report = survey.report().to_json();
  });
  return to_dict(report);
}

}  // namespace

void bind_arena(nb::module_& module) {
  module.def("match", play_match, "a"_a, "b"_a, nb::kw_only(), "pairs"_a = nb::none(),
             "rules"_a = nb::none(), "openings"_a = nb::none(), "a_keys"_a = nb::none(),
             "b_keys"_a = nb::none(), "games_at_once"_a = 1, "seed"_a = 1, "out"_a = nb::none(),
             "keys"_a,
             "Plays a match, and returns what `match --json` prints. `keys`, such as visits=100 or "
             "seconds=0.1, are for both players. With `out` it is saved there, and resumes.");
  module.def("rate", rate, "players"_a, nb::kw_only(), "games"_a = nb::none(),
             "rules"_a = nb::none(), "games_at_once"_a = 1, "seed"_a = 1, "out"_a = nb::none(),
             "keys"_a,
             "Rates players on the scale where `classic` is 0, and returns what `rate --json` "
             "prints. The games that `out` already holds count too.");
}

}  // namespace ninuki::python
