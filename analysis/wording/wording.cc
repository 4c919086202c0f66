#include "analysis/wording/wording.h"

#include "base/fields.h"

#include "base/format.h"

namespace ninuki {
namespace {

std::vector<std::string> judgement_names() {
  return {"", "good", "inaccuracy", "mistake", "blunder"};
}

}  // namespace

std::string side_name(Color color) { return color == Color::kBlack ? "Black" : "White"; }

std::string win_rate_text(float value) { return formatted("{:.1f}%", 100 * win_rate(value)); }

std::string proof_text(Proof proof) {
  if (!proof.is_known()) return "";
  if (proof.is_draw()) return "draw";
  return formatted("{} in {}", proof.is_win() ? "win" : "loss", proof.plies());
}

std::string standing_in_words(Color color, float value, Proof proof) {
  if (!proof.is_known()) return side_name(color) + ' ' + win_rate_text(value);
  if (proof.is_draw()) return "A proved draw";
  return side_name(proof.is_win() ? color : opponent(color)) + " has a proved win";
}

std::string to_string(Judgement judgement) {
  return judgement_names().at(static_cast<size_t>(judgement));
}

Judgement parse_judgement(std::string_view word) {
  return static_cast<Judgement>(Fields::index_of_choice(word, judgement_names()));
}

}  // namespace ninuki
