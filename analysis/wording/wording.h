#pragma once

#include <string>

#include "core/notation.h"
#include "mcts/analysis.h"
#include "records/record.h"

// Values and proofs in words, the same in every place that shows them.
namespace ninuki {

// "61.5%", calibrated.
std::string win_rate_text(float value);
// "win in 7", "loss in 4", "draw", or nothing.
std::string proof_text(Proof proof);
// "Black 61.5%" or "White has a proved win", from a value and proof that are `color`'s.
std::string standing_in_words(const Rules& rules, Color color, float value, Proof proof);
// "White wins", "a draw" or "no result".
std::string result_in_words(Result result, const Rules& rules);
// For a saved file whose comments and stones name the sides differently; or nothing.
std::string colours_notice(const Rules& rules);
// "good", "inaccuracy", "mistake", "blunder", or nothing.
std::string to_string(Judgement judgement);
Judgement parse_judgement(std::string_view word);

// It offers the nearest of the names.
UserError unknown_player(const std::string& name, std::vector<std::string> names);

}  // namespace ninuki
