#include "arena/match/match_json.h"

namespace ninuki {
namespace {

Json to_json(const Tally& tally) {
  return {{"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}};
}

const char* name_of(Sprt::Verdict verdict) {
  return std::array{"continue", "H0", "H1"}[static_cast<int>(verdict)];
}

}  // namespace

Json to_json(const MatchStanding& standing, const MatchPlan& plan, const MatchFolder& folder) {
  const MatchScore& score = standing.score;
  const EloEstimate estimate =
      score.total.games() > 0 ? estimate_elo(score.pentanomial) : EloEstimate{NAN, NAN, NAN};
  Json json = {{"version", 1}, {"games", score.total.games()}};
  json.update(to_json(score.total));
  json.update(
      Json{{"score", rounded(score.total.share(), 4)},
           {"elo", rounded(estimate.elo, 2)},
           {"elo_low", rounded(estimate.low, 2)},
           {"elo_high", rounded(estimate.high, 2)},
           {"pentanomial", score.pentanomial},
           {"split_pairs", score.split_pairs},
           {"sprt", nullptr},
           {"as_black", to_json(score.by_color[0])},
           {"as_white", to_json(score.by_color[1])},
           {"by_reason", Json::object()},
           {"clock_used", {rounded(score.clock_used(0), 3), rounded(score.clock_used(1), 3)}},
           {"finished", standing.is_finished},
           {"folder", folder.root()}});
  for (const auto& [reason, tally] : score.by_reason) json["by_reason"][reason] = to_json(tally);
  if (const std::optional<Sprt>& sprt = plan.sprt) {
    json["sprt"] = {{"elo0", sprt->elo0},
                    {"elo1", sprt->elo1},
                    {"llr", rounded(sprt->llr(standing.tested), 3)},
                    {"lower", rounded(sprt->lower_bound(), 3)},
                    {"upper", rounded(sprt->upper_bound(), 3)},
                    {"result", name_of(standing.verdict)}};
  }
  return json;
}

}  // namespace ninuki
