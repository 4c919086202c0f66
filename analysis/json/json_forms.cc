#include "analysis/json/json_forms.h"

#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "core/notation.h"

namespace ninuki {
namespace {

// Adding zero turns -0 into 0.
double value_number(float value) { return rounded(value, 4) + 0.0; }

void add_verdict(Json& json, float value, Proof proof) {
  json["value"] = value_number(value);
  json["proof"] = json["proof_plies"] = nullptr;
  if (proof.is_draw()) json["proof"] = "draw";
  if (!proof.is_win() && !proof.is_loss()) return;
  json["proof"] = proof.is_win() ? "win" : "loss";
  json["proof_plies"] = proof.plies();
}

Json move_json(const AnalyzedMove& move) {
  Json json = {{"move", to_string(move.move)}, {"visits", move.visits}};
  add_verdict(json, move.value, move.proof);
  json["prior"] = rounded(move.prior, 4);
  json["pv"] = names_of(move.line);
  return json;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace

Json names_of(std::span<const Point> points) {
  Json names = Json::array();
  for (const Point point : points) names.push_back(to_string(point));
  return names;
}

Json to_json(const Analysis& analysis) {
  Json json = {{"to_move", to_string(analysis.to_move)}};
  add_verdict(json, analysis.value, analysis.proof);
  json["best"] = analysis.moves.empty() ? Json() : Json(to_string(analysis.moves[0].move));
  json["visits"] = analysis.visits;
  if (analysis.has_filled_memory) json["filled_memory"] = true;
  json["moves"] = Json::array();
  for (const AnalyzedMove& move : analysis.moves) json["moves"].push_back(move_json(move));
  return json;
}

Json to_json(const BookPage& page) {
  Json json = to_json(Analysis{.to_move = page.to_move});
  json["value"] = json["model"] = nullptr;
  if (page.entry) {
    add_verdict(json, page.entry->value(), page.entry->proof());
    json["best"] = to_string(page.moves[0].move);
    json["visits"] = page.entry->visits;
    json["model"] = to_hex(page.entry->model);
  }
  for (const PageMove& move : page.moves) {
    Json one = move_json(move);
    if (!move.has_value) one["value"] = one["prior"] = nullptr;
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

Json to_json(const Departures& departures) {
  return {{"left_book", or_null(departures.from_book)},
          {"left_repertoire", or_null(departures.from_repertoire)},
          {"repertoire_moves", names_of(departures.repertoire_moves)}};
}

Json to_json(const Review& review, size_t index) {
  const ReviewedMove& move = review.moves[index];
  Json json = {{"ply", index + 1}, {"played", to_string(move.played.move)}};
  json.update(to_json(move.before));
  json["played_value"] = value_number(move.played.value);
  json["judgement"] = move.judgement == Judgement::kNone ? Json() : Json(to_string(move.judgement));
  json["lost_here"] = review.losing_move == index;
  return json;
}

}  // namespace ninuki
