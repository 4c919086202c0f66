#include <random>

#include "analysis/json/json_forms.h"
#include "analysis/review/review.h"
#include "arena/players/levels.h"
#include "core/notation.h"
#include "web/routes/requests.h"
#include "web/routes/routes.h"

namespace ninuki {
namespace {

constexpr double kSecondsBetweenReports = 0.15;

std::shared_ptr<const Network> network_in(const Json& request, const EngineSite& site,
                                          const Game& game) {
  return site.network(request, game.board().rules());
}

Json raw_policy(const Json& request, const EngineSite& site) {
  const Game game = open_game_in(request, site.rules);
  Evaluation evaluation;
  network_in(request, site, game)->make_evaluator()->evaluate_one(game.board(), evaluation);
  const Policy policy = policy_of(game.board(), evaluation);
  Json shares = Json::object();
  for (const Point move : game.board().legal_moves()) {
    shares[to_string(move)] = rounded(policy[move.index()], 5);
  }
  return {{"value", rounded(evaluation.value, 4)}, {"policy", shares}};
}

Job choose_move(const Json& request, const EngineSite& site) {
  const Game game = open_game_in(request, site.rules);
  const std::string key = has_key(request, "step") ? "step" : "level";
  const std::span<const Level> all = key == "step" ? ladder_steps() : levels();
  const Level level = all[integer_in(request, key, 1, std::ssize(all), std::ssize(all)) - 1];
  const int64_t seed = integer_in(request, "seed", 0, int64_t{1} << 53, std::random_device()());
  return [=, &site, network = network_in(request, site, game)](const Emit& emit,
                                                               const std::stop_token& stop) {
    Random random(seed, game.moves().size());
    const SearchResult found =
        move_at_level(level, *network, engine_config(site), game.board(), random, stop);
    emit({{"move", to_string(found.move)}, {"value", rounded(found.value, 4)}});
  };
}

Job analyze(const Json& request, const EngineSite& site) {
  const Game game = open_game_in(request, site.rules);
  const double seconds = number_in(request, "seconds", 0.01, kLongestSearchSeconds, 10);
  const int64_t visits = integer_in(request, "visits", 2, 1'000'000'000, 1'000'000'000);
  const auto top = static_cast<size_t>(integer_in(request, "top", 1, kMaxPoints, 10));
  return [=, &site, network = network_in(request, site, game)](const Emit& emit,
                                                               const std::stop_token& stop) {
    const auto report = [&](const Analysis& analysis) { emit(to_json(analysis)); };
    report(
        Engine(*network, engine_config(site))
            .analyze(
                game.board(), {.visits = visits, .seconds = seconds, .stop = stop},
                {.most_moves = top, .report = report, .report_seconds = kSecondsBetweenReports}));
  };
}

Job review(const Json& request, const EngineSite& site) {
  const Game game = game_in(request, site.rules);
  const Result result = game.board().is_over()
                            ? game.board().outcome().result
                            : parse_result(text_in(request, "result", "ongoing"));
  const int64_t visits = integer_in(request, "visits", 2, 1'000'000, 4000);
  return [=, &site, network = network_in(request, site, game)](const Emit& emit,
                                                               const std::stop_token& stop) {
    // A move may take two searches.
    const double seconds = kLongestSearchSeconds / static_cast<double>(2 * game.moves().size() + 1);
    Engine engine(*network, engine_config(site));
    const std::optional<Review> found =
        review_game(engine, game, result, {.visits = visits, .seconds = seconds, .stop = stop},
                    [&](size_t done) { emit({{"done", done}}); });
    if (!found) return;
    Json moves = Json::array();
    for (size_t index = 0; index < found->moves.size(); ++index)
      moves.push_back(to_json(*found, index));
    emit({{"done", moves.size()}, {"moves", moves}});
  };
}

}  // namespace

void add_search_routes(Routes& routes, const EngineSite& site) {
  routes.answers["policy"] = [&site](const Json& request) { return raw_policy(request, site); };
  routes.streams["move"] = [&site](const Json& request) { return choose_move(request, site); };
  routes.streams["analyze"] = [&site](const Json& request) { return analyze(request, site); };
  routes.streams["review"] = [&site](const Json& request) { return review(request, site); };
}

}  // namespace ninuki
