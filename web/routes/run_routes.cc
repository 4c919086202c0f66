#include <ranges>

#include "analysis/book/book.h"
#include "analysis/json/json_forms.h"
#include "core/notation.h"
#include "selfplay/game_store.h"
#include "web/routes/requests.h"
#include "web/routes/run_curves.h"
#include "web/routes/site.h"

namespace ninuki {
namespace {

constexpr size_t kRecentGames = 20;

Json describe(const Site& site) {
  Json runs = Json::array();
  for (const RunFolder& run : site.runs()) {
    Json one = {{"name", run.root().string()}, {"generations", run.generations()}};
    try {
      one["rules"] = run.config().rules.to_string();
    } catch (const UserError& error) {
      one["error"] = error.what();  // The other runs are still of use.
    }
    runs.push_back(std::move(one));
  }
  Json book;
  if (site.book) {
    book = {{"name", site.book->filename().string()},
            {"rules", Book(*site.book).rules().to_string()}};
  }
  Json json = describe_site(site.engine_site());
  json.update({{"runs", runs}, {"book", book}, {"training_ended", site.has_training_ended()}});
  return json;
}

Json curves(const Json& request, const Site& site) {
  const RunFolder run = site.run_named(text_in(request, "run"));
  const auto size = [](const Path& log) { return exists(log) ? file_size(log) : 0; };
  const std::string stamp = formatted("{}-{}", size(run.metrics_path()), size(run.ratings_path()));
  Json json = text_in(request, "stamp") == stamp ? Json::object() : curves_of(run);
  json["stamp"] = stamp;
  return json;
}

Json recent_games(const Json& request, const Site& site) {
  const RunFolder run = site.run_named(text_in(request, "run"));
  const std::vector<GameStore::Segment> segments = GameStore::segments_in(run.games_path());
  Json games = Json::array();
  if (segments.empty()) return {{"games", games}};
  const std::vector<StoredGame> stored = segments.back().read().games;
  int64_t number = segments.back().games_before + std::ssize(stored);
  for (const StoredGame& game : stored | std::views::reverse | std::views::take(kRecentGames)) {
    games.push_back(
        {{"number", number--},
         {"rules", game.rules.to_string()},
         {"position", game.start == Position() ? "" : position_text(game.start, game.rules.size)},
         {"moves", names_of(game.moves)},
         {"opening_plies", game.first_searched_move()},
         {"result", to_string(game.outcome.result)},
         {"reason", to_string(game.outcome.reason)}});
  }
  return {{"games", games}};
}

}  // namespace

void add_run_routes(Routes& routes, const Site& site) {
  routes.answers["site"] = [&site](const Json&) { return describe(site); };
  routes.answers["run/curves"] = [&site](const Json& request) { return curves(request, site); };
  routes.answers["run/games"] = [&site](const Json& request) {
    return recent_games(request, site);
  };
}

}  // namespace ninuki
