#include "analysis/json/json_forms.h"

#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "core/notation.h"

namespace ninuki {
Json to_json(const BookPage& page) {
  Json json = to_json(Analysis{.to_move = page.to_move});
  add_value(json, std::nullopt);
  json["model"] = nullptr;
  if (page.entry) {
    add_verdict(json, page.entry->value(), page.entry->proof());
    json["best"] = to_string(page.moves[0].move);
    json["visits"] = page.entry->visits;
    json["model"] = to_hex(page.entry->model);
  }
  for (const PageMove& move : page.moves) {
    Json one = to_json(move);
    if (!move.has_value) {
      add_value(one, std::nullopt);
      one["prior"] = nullptr;
    }
    if (move.is_guess) one["guess"] = true;
    if (move.resists != 0) one["resists"] = move.resists;
    one["in_book"] = move.is_followed;
    one["games"] = move.tally.games;
    one["wins"] = move.tally.wins;
    one["draws"] = move.tally.draws;
    one["losses"] = move.tally.losses;
    one["mark"] = to_string(move.note.mark);
    one["note"] = move.note.text;
    json["moves"].push_back(std::move(one));
  }
  json["key"] = to_hex(page.key);
  json["positions"] = page.totals.positions;
  json["games"] = page.totals.games;
  json["cpu_seconds"] = rounded(page.totals.cpu_seconds, 1);
  return json;
}

Json to_json(const PlayerReport& report) {
  const auto score_json = [](const PlayerReport::Score& score) -> Json {
    return {{"games", score.games},
            {"wins", score.wins},
            {"draws", score.draws},
            {"losses", score.losses}};
  };
  Json json = score_json(report.total);
  json["player"] = report.player;
  json["moves"] = report.moves;
  for (const Color color : kColors)
    json[to_string(color)] = score_json(report.by_color[index_of(color)]);
  json["records"] = json["openings"] = json["mistakes"] = Json::array();
  for (const auto& [game, color, result, opponent, where] : report.games) {
    const Rules& rules = game.board().rules();
    json["records"].push_back(
        {{"where", where},
         {"opponent", opponent},
         {"color", to_string(color)},
         {"result", to_string(result)},
         {"rules", rules.to_string()},
         {"white_starts", white_starts(rules)},
         {"position", game.start() == Position() ? "" : position_text(game.start(), rules.size)},
         {"moves", names_of(game.moves())}});
  }
  for (const PlayerReport::Opening& opening : report.openings) {
    Json& one = json["openings"].emplace_back(score_json(opening.score));
    one["color"] = to_string(opening.color);
    one["moves"] = names_of(opening.moves);
    one["records"] = opening.games;
  }
  for (const PlayerReport::Mistake& mistake : report.mistakes) {
    json["mistakes"].push_back({{"kind", to_string(mistake.kind)},
                                {"record", mistake.game},
                                {"ply", mistake.index + 1},
                                {"played", to_json(mistake.played)},
                                {"better", to_json(mistake.better)}});
  }
  return json;
}

Json to_json(const Departures& departures) {
  return {{"left_book", or_null(departures.from_book)},
          {"left_repertoire", or_null(departures.from_repertoire)},
          {"repertoire_moves", names_of(departures.repertoire_moves)}};
}

Json to_json(const Review& review, size_t index) {
  const ReviewedMove& move = review.moves[index];
  Json json = {{"ply", index + 1}, {"played", to_string(move.played.move)}};
  json.update(to_json(move.before));
  add_value(json, move.played.value, "played_");
  json["judgement"] = move.judgement == Judgement::kNone ? Json() : Json(to_string(move.judgement));
  json["lost_here"] = review.losing_move == index;
  return json;
}

}  // namespace ninuki
