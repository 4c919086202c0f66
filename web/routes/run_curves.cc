#include "web/routes/run_curves.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "arena/rating/rating_pool.h"
#include "training/rating/run_rater.h"

namespace ninuki {
namespace {

constexpr size_t kMostPoints = 300;
constexpr std::array kMeans = {"policy_loss",       "value_loss",       "game_length",
                               "black_wins",        "white_wins",       "wins_by_captures",
                               "train_policy_loss", "train_value_loss", "favourite_said",
                               "favourite_won",     "policy_entropy",   "dead_units"};

struct Generation {
  Counters counters;
  std::string model;
  std::array<double, kMeans.size()> means{};  // Not a number where the log has none.
};

std::vector<Generation> generations_of(const RunFolder& run) {
  std::vector<Generation> generations;
  read_log(run.metrics_path(), [&](const Json& line) {
    Generation& generation =
        generations.emplace_back(counters_in(line.dump()), line.value("model", ""));
    for (size_t i = 0; i < kMeans.size(); ++i) {
      const Json value = line.value(kMeans[i], Json());
      generation.means[i] = value.is_number() ? value.get<double>() : NAN;
    }
  });
  return generations;
}

// Of the generations since `before`, each weighed by its games.
Json point_for(std::span<const Generation> generations, const Counters& before) {
  const Counters& last = generations.back().counters;
  const double seconds = last.seconds - before.seconds;
  const auto per_second = [&](int64_t count) {
    return rounded(static_cast<double>(count) / seconds, 1);
  };
  Json point = {{"generation", last.generation},
                {"seconds", last.seconds},
                {"cpu_seconds", last.cpu_seconds},
                {"games", last.games},
                {"games_per_s", per_second(last.games - before.games)},
                {"positions_per_s", per_second(last.positions - before.positions)}};
  for (size_t i = 0; i < kMeans.size(); ++i) {
    double sum = 0;
    double weights = 0;
    for (int64_t games = before.games; const Generation& generation : generations) {
      const auto weight = static_cast<double>(generation.counters.games -
                                              std::exchange(games, generation.counters.games));
      if (std::isnan(generation.means[i])) continue;
      sum += weight * generation.means[i];
      weights += weight;
    }
    point[kMeans[i]] = rounded(sum / weights, 4);
  }
  return point;
}

// Today's defaults, unless the run was rated only under earlier ones.
PlayerSettings rated_settings(const TrainConfig& config, const std::vector<RatedGames>& log) {
  const PlayerSettings own{.visits = config.rating.visits};
  if (log.empty() || std::ranges::count(log, own.to_string(), &RatedGames::settings) > 0)
    return own;
  const PlayerSettings first = PlayerSettings::from_stored(log.front().settings);
  return first.limits_text() == own.limits_text() ? first : own;
}

// One fit over all the games that the run and `rate` have played at the run's own limit.
Json ratings_of(const RunFolder& run, std::span<const Generation> generations) {
  const TrainConfig config = run.config();
  const std::vector<RatedGames> log = read_rating_log(run.ratings_path());
  RatingPool pool(config.rules, rated_settings(config, log));
  std::map<std::string, int64_t> games;
  for (const RatedGames& pairing : log) {
    if (!pool.add(pairing)) continue;
    for (const std::string& id : pairing.ids) games[id] += pairing.games();
  }
  std::vector<std::pair<int, const Generation*>> rated;
  for (const Generation& generation : generations) {
    const auto played = games.find(generation.model);
    if (played == games.end() || played->second < kLeastGamesToShow) continue;
    rated.emplace_back(pool.enter({.id = generation.model}, pool.size() - 1), &generation);
  }
  const RatingFit fit = pool.fit();
  Json ratings = Json::array();
  for (const auto& [player, generation] : rated) {
    const EloEstimate rating = fit.rating(player);
    ratings.push_back({{"generation", generation->counters.generation},
                       {"cpu_seconds", generation->counters.cpu_seconds},
                       {"elo", rounded(rating.elo, 1)},
                       {"elo_low", rounded(rating.low, 1)},
                       {"elo_high", rounded(rating.high, 1)}});
  }
  return ratings;
}

}  // namespace

Json curves_of(const RunFolder& run) {
  const std::vector<Generation> generations = generations_of(run);
  const size_t stride = (generations.size() + kMostPoints - 1) / kMostPoints;
  Json points = Json::array();
  for (size_t first = 0; first < generations.size(); first += stride) {
    points.push_back(point_for(
        std::span(generations).subspan(first, std::min(stride, generations.size() - first)),
        first == 0 ? Counters() : generations[first - 1].counters));
  }
  return {{"points", points}, {"ratings", ratings_of(run, generations)}};
}

}  // namespace ninuki
