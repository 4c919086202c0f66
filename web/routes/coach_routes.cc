#include <set>

#include "analysis/json/json_forms.h"
#include "analysis/review/puzzles.h"
#include "analysis/wording/wording.h"
#include "web/routes/requests.h"
#include "web/routes/routes.h"

namespace ninuki {
namespace {

constexpr size_t kMostReportedGames = 200;

Job try_puzzle_move(const Json& request, const EngineSite& site) {
  Game game = game_in(request, site.rules);
  if (game.moves().empty()) throw UserError("moves: give the line, up to the move to try");
  const Point move = game.moves().back();
  game.undo();
  return [=, &site, network = site.network(request, game.board().rules())](
             const Emit& emit, const std::stop_token& stop) {
    Engine engine(*network, engine_config(site));
    emit(to_json(try_move(engine, game.board(), move, stop)));
  };
}

Job report(const Json& request, const EngineSite& site) {
  const Rules rules = rules_in(request, site.rules);
  const int64_t visits = integer_in(request, "visits", 2, 10'000, 600);
  const PlayerReport empty{.player = text_in(request, "player")};
  const std::string text = text_in(request, "text");
  std::vector<Record> records;
  std::set<std::string> names;
  std::vector<std::string> left_out;
  const auto take = [&](Record record) {
    for (const RecordedPlayer& player : record.players) names.insert(player.name);
    if (!empty.side_in(record)) return;
    record.rules = record.rules_or(rules);
    try {
      record.replay();
      records.push_back(std::move(record));
    } catch (const UserError& error) {
      left_out.emplace_back(error.what());
    }
    if (records.size() <= kMostReportedGames) return;
    throw UserError("the page takes up to {} of one player's games; `report` takes more",
                    kMostReportedGames);
  };
  for_each_record(source_of(text), text_in(request, "name", "text"), {.size = rules.size}, take);
  names.erase("");
  if (records.empty() && !left_out.empty()) throw UserError("{}", left_out[0]);
  if (records.empty()) throw unknown_player(empty.player, {names.begin(), names.end()});

  return [=, &site](const Emit& emit, const std::stop_token& stop) {
    PlayerReport found = empty;
    for (const Record& record : records) {
      emit({{"done", found.games.size()}, {"of", records.size()}});
      const Game game = record.replay();
      Engine engine(*site.network(request, game.board().rules()), engine_config(site));
      const std::optional<Review> review = review_game(
          engine, game, record.result_of(game), {.visits = visits, .stop = stop}, [](size_t) {});
      if (!review || stop.stop_requested()) return;
      found.add(record, game, found.side_in(record).value(), *review);
    }
    emit({{"done", records.size()},
          {"of", records.size()},
          {"report", to_json(found)},
          {"left_out", left_out}});
  };
}

}  // namespace

void add_coach_routes(Routes& routes, const EngineSite& site) {
  routes.streams["puzzle"] = [&site](const Json& request) {
    return try_puzzle_move(request, site);
  };
  routes.streams["report"] = [&site](const Json& request) { return report(request, site); };
}

}  // namespace ninuki
