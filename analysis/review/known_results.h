// What proofs say of a position, laid over a search's estimates.
#pragma once

#include <optional>

#include "mcts/analysis.h"
#include "solver/guide/proof_guide.h"

namespace ninuki {

// Marks the moves and the position that are proved. With `adds_win`, a winning move that is not
// listed is added.
void add_proofs(Analysis& analysis, const Game& game, const ProofGuide& guide,
                bool adds_win = true);

}  // namespace ninuki
