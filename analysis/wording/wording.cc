#include "analysis/wording/wording.h"

#include "analysis/wording/calibration.h"
#include "base/fields.h"
#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

std::vector<std::string> judgement_names() {
  return {"", "good", "inaccuracy", "mistake", "blunder"};
}

}  // namespace

std::string win_rate_text(float value) {
  return formatted("{:.1f}%", 100 * calibrated_win_rate(value));
}

std::string proof_text(Proof proof) {
  if (!proof.is_known()) return "";
  if (proof.is_draw()) return "draw";
  return formatted("{} in {}", proof.is_win() ? "win" : "loss", proof.plies());
}

std::string standing_in_words(const Rules& rules, Color color, float value, Proof proof) {
  if (!proof.is_known()) return side_name(color, rules) + ' ' + win_rate_text(value);
  if (proof.is_draw()) return "A proved draw";
  return side_name(proof.is_win() ? color : opponent(color), rules) + " has a proved win";
}

std::string result_in_words(Result result, const Rules& rules) {
  if (result == Result::kOngoing) return "no result";
  if (result == Result::kDraw) return "a draw";
  return side_name(result == Result::kBlack ? Color::kBlack : Color::kWhite, rules) + " wins";
}

std::string colours_notice(const Rules& rules) {
  if (!white_starts(rules)) return "";
  return "The comments call the first player White, as Pente does. SGF gives it the black stones.";
}

std::string to_string(Judgement judgement) {
  return judgement_names().at(static_cast<size_t>(judgement));
}

UserError unknown_player(const std::string& name, std::vector<std::string> names) {
  constexpr size_t kOffered = 3;
  if (names.empty()) return UserError("no game is by {}, or names any player", quote(name));
  std::vector<std::string> nearest;
  while (nearest.size() < kOffered && !names.empty()) {
    const std::string next = nearest_word(name, names);
    std::erase(names, next);
    nearest.push_back(quote(next));
  }
  return UserError("no game is by {}; the nearest names are {}", quote(name), join(nearest, ", "));
}

Judgement parse_judgement(std::string_view word) {
  return static_cast<Judgement>(Fields::index_of_choice(word, judgement_names()));
}

}  // namespace ninuki
