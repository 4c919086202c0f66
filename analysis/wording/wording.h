#pragma once

#include <string>

#include "mcts/analysis.h"
#include "records/record.h"

// Values and proofs in words, the same in every place that shows them.
namespace ninuki {

// "Black" or "White".
std::string side_name(Color color);
// "61.5%".
std::string win_rate_text(float value);
// "win in 7", "loss in 4", "draw", or nothing.
std::string proof_text(Proof proof);
// "Black 61.5%" or "White has a proved win", from a value and proof that are `color`'s.
std::string standing_in_words(Color color, float value, Proof proof);
// "good", "inaccuracy", "mistake", "blunder", or nothing.
std::string to_string(Judgement judgement);
Judgement parse_judgement(std::string_view word);

}  // namespace ninuki
