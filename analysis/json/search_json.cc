#include "analysis/json/search_json.h"

#include "analysis/wording/calibration.h"
#include "core/notation.h"

namespace ninuki {

void add_value(Json& json, std::optional<float> value, const std::string& prefix) {
  // Adding zero turns -0 into 0.
  json[prefix + "value"] = value ? Json(rounded(*value, 4) + 0.0) : Json();
  json[prefix + "win_rate"] = value ? Json(rounded(calibrated_win_rate(*value), 4)) : Json();
}

void add_verdict(Json& json, float value, Proof proof) {
  add_value(json, value);
  json["proof"] = json["proof_plies"] = nullptr;
  if (proof.is_draw()) json["proof"] = "draw";
  if (!proof.is_win() && !proof.is_loss()) return;
  json["proof"] = proof.is_win() ? "win" : "loss";
  json["proof_plies"] = proof.plies();
}

Json to_json(const AnalyzedMove& move) {
  Json json = {{"move", to_string(move.move)}, {"visits", move.visits}};
  add_verdict(json, move.value, move.proof);
  json["prior"] = rounded(move.prior, 4);
  json["pv"] = names_of(move.line);
  return json;
}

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
  for (const AnalyzedMove& move : analysis.moves) {
    json["moves"].push_back(to_json(move));
    if (is_guess(move, analysis.visits)) json["moves"].back()["guess"] = true;
  }
  return json;
}

Json to_json(const Solution& solution) {
  return {{"proof", solution.win ? Json("win") : Json()},
          {"line", solution.win ? names_of(solution.win->line) : Json::array()},
          {"nodes", solution.nodes},
          {"end",
           std::array{"proved", "exhausted", "limit", "memory"}[static_cast<int>(solution.end)]}};
}

}  // namespace ninuki
