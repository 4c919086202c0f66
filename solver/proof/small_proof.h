// Most steps of a proof are its last few fours, which a reader can find for itself.
#pragma once

#include "solver/proof/proof_file.h"

namespace ninuki {

// Stored proofs depend on this number, and on what `made_small` does to a base.
inline constexpr int kFoursLeftOut = 4;

// The same proof without its wins by at most kFoursLeftOut fours, and with the steps that then
// become equal merged. A small proof stays as it is. The result is not checked.
PositionProof made_small(const PositionProof& proof);

}  // namespace ninuki
