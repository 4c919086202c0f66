#pragma once

#include <string>

#include "book/page.h"
#include "core/records.h"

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
// "120 games, 54%", or nothing.
std::string tally_text(const Tally& tally);
// "[play] the text", or nothing.
std::string note_text(const Note& note);
// "good", "inaccuracy", "mistake", "blunder", or nothing.
std::string to_string(Judgement judgement);
Judgement parse_judgement(std::string_view word);

}  // namespace ninuki
