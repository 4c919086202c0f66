#include "training/rating/rating_survey.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "arena/rating/seed_difference.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/text.h"
#include "training/rating/rating_chart.h"

namespace ninuki {
namespace {

// Without a closing slash.
std::string name_of(const RunFolder& run) { return (run.root() / "").parent_path(); }

// The newest few differ too little to be worth telling apart, so only the very newest is taken.
std::vector<int64_t> chosen_generations(const RunFolder& run, const RunConfig& config,
                                        size_t most) {
  std::vector<int64_t> kept = run.generations();
  const int64_t newest = run.find_generation(std::nullopt);
  if (newest > config.keep_every) {
    std::erase_if(kept, [&](int64_t generation) {
      return generation != newest && generation + config.keep_newest > newest &&
             generation % config.keep_every != 0;
    });
  }
  if (kept.size() <= most) return kept;
  std::vector<int64_t> chosen;
  for (size_t i = most; i-- > 0;) {
    chosen.push_back(kept[kept.size() - 1 - i * (kept.size() - 1) / std::max<size_t>(most - 1, 1)]);
  }
  return chosen;
}

}  // namespace

RatingSurvey::RatingSurvey(const Rules& rules, const PlayerSettings& settings, Path log)
    : pool_(rules, settings), log_(std::move(log)) {
  make_folder(log_.parent_path());
  lock_ = lock_beside(log_);
  read_log(log_);
}

void RatingSurvey::read_log(const Path& path) {
  if (!logs_read_.insert(weakly_canonical(absolute(path))).second) return;
  for (const RatedGames& games : read_rating_log(path)) add_games(games);
}

void RatingSurvey::add_games(const RatedGames& games) {
  if (!pool_.add(games)) games_left_out_ += games.games();
}

void RatingSurvey::add_player(Entrant entrant) {
  const auto is_same = [&](const auto& row) { return row.second.name == entrant.name; };
  if (std::ranges::any_of(rows_, is_same)) return;
  Row row{.name = entrant.name};
  rows_.emplace_back(pool_.enter(std::move(entrant)), std::move(row));
}

void RatingSurvey::add_run(const RunFolder& run, int most_checkpoints) {
  const std::string name = name_of(run);
  if (std::ranges::count(curves_, name, &RatingCurve::name) > 0) return;
  const TrainConfig config = run.config();
  const std::vector<Counters> history = run.history();
  int previous = 0;
  for (const int64_t generation : chosen_generations(run, config.run, most_checkpoints)) {
    const auto line = std::ranges::find(history, generation, &Counters::generation);
    if (line == history.end() && generation > 0) continue;  // It is being published right now.
    Row row{.name = formatted("{}@{}", name, generation),
            .run = name,
            .counters = generation == 0 ? Counters() : *line};
    previous = pool_.enter(Entrant::from_model(row.name, Model::load(run.model_path(generation))),
                           previous);
    rows_.emplace_back(previous, std::move(row));
  }
  curves_.push_back({.name = name, .config = config});
  read_log(run.ratings_path());
}

void RatingSurvey::play(int64_t games, int games_at_once, uint64_t seed,
                        const std::stop_token& stop,
                        const std::function<void(const RatedGames&)>& on_pairing) {
  if (games <= 0 || pool_.size() < 2) return;
  std::shared_ptr<const Model> judge;
  for (int player = 0; player < pool_.size(); ++player)
    judge = more_experienced(judge, pool_.entrant(player).model);
  const OpeningEvaluator value_of = make_opening_evaluator(judge);

  constexpr int kGamesPerPairing = 2 * RatingPool::kPairsPerPairing;
  for (const int64_t goal = pool_.games() + games;
       pool_.games() < goal && !stop.stop_requested();) {
    // Rounds are short, so that each is planned from what the last one showed.
    const int64_t pairings_left = (goal - pool_.games() + kGamesPerPairing - 1) / kGamesPerPairing;
    const auto count =
        static_cast<int>(std::min<int64_t>(pairings_left, int64_t{3} * games_at_once));
    const std::vector<RatingPool::Pairing> pairings = pool_.plan(count, value_of, seed);
    std::atomic<size_t> next = 0;
    std::mutex saving;
    run_on_threads(games_at_once, [&](int) {
      const size_t pairing = next++;
      const auto played =
          pairing < pairings.size() ? pool_.play(pairings[pairing], stop) : std::nullopt;
      if (!played) return false;
      const std::scoped_lock lock(saving);
      append_to_rating_log(log_, *played);
      pool_.add(*played);
      on_pairing(*played);
      return true;
    });
  }
}

RatingSurvey::Report RatingSurvey::report() const {
  const RatingFit fit = pool_.fit();
  Report report{.first_move_advantage = fit.first_move_advantage(), .curves = curves_};
  for (const auto& [player, entered] : rows_) {
    Row& row = report.rows.emplace_back(entered);
    row.rating = fit.rating(player);
    row.games = pool_.games_of(player);
    if (!row.counters || row.games == 0) continue;
    std::ranges::find(report.curves, row.run, &RatingCurve::name)
        ->points.push_back({.cpu_seconds = row.counters->cpu_seconds, .rating = row.rating});
  }
  std::erase_if(report.curves, [](const RatingCurve& curve) { return curve.points.empty(); });
  return report;
}

EloEstimate RatingSurvey::difference(std::span<const RunFolder> runs,
                                     std::span<const RunFolder> baseline) const {
  const auto newest_players = [&](std::span<const RunFolder> folders) {
    std::vector<int> players(folders.size());
    for (size_t i = 0; i < folders.size(); ++i) {
      for (const auto& [player, row] : rows_) {
        if (row.run == name_of(folders[i])) players[i] = player;
      }
    }
    return players;
  };
  return difference_over_seeds(pool_.fit(), newest_players(runs), newest_players(baseline));
}

Json to_json(const EloEstimate& rating) {
  return {{"elo", rounded(rating.elo, 1)},
          {"elo_low", rounded(rating.low, 1)},
          {"elo_high", rounded(rating.high, 1)}};
}

Json RatingSurvey::Report::to_json() const {
  Json json = {{"players", Json::array()},
               {"first_move_advantage", ninuki::to_json(first_move_advantage)},
               {"groups", Json::array()}};
  for (const Row& row : rows) {
    Json player = {{"name", row.name}};
    player.update(ninuki::to_json(row.rating));
    player["games"] = row.games;
    player["cpu_seconds"] = row.counters ? Json(row.counters->cpu_seconds) : Json();
    json["players"].push_back(player);
  }
  for (const RunGroup& group : group_runs(curves)) {
    Json entry = {{"label", group.label}};
    for (const size_t curve : group.curves) entry["runs"].push_back(curves[curve].name);
    for (const RunGroup::Summary& summary : group.summaries) {
      entry["at"].push_back({{"cpu_seconds", rounded(summary.cpu_seconds, 2)},
                             {"mean", rounded(summary.mean, 1)},
                             {"spread", rounded(summary.spread, 1)}});
    }
    json["groups"].push_back(entry);
  }
  return json;
}

std::string RatingSurvey::Report::to_csv() const {
  std::string csv = "name,elo,elo_low,elo_high,games,run,generation,cpu_seconds\n";
  for (const Row& row : rows) {
    csv += formatted("{},{:.1f},{:.1f},{:.1f},{},{},", csv_cell(row.name), row.rating.elo,
                     row.rating.low, row.rating.high, row.games, csv_cell(row.run));
    csv += row.counters ? formatted("{},{}\n", row.counters->generation, row.counters->cpu_seconds)
                        : ",\n";
  }
  return csv;
}

std::string RatingSurvey::Report::to_svg(const std::string& title) const {
  std::vector<std::pair<std::string, double>> levels;
  for (const Row& row : rows) {
    if (!row.counters) levels.emplace_back(row.name, row.rating.elo);
  }
  return rating_chart(curves, levels, title);
}

}  // namespace ninuki
