// Most fours of the defender's only put the winner's threat off. The four is blocked, and then each
// of the other defences is there to be tried again. So such a four is proved after them, and starts
// from their proofs.
#pragma once

#include "solver/store/proof_store.h"

namespace ninuki {

struct Exchange {
  Point four;
  Point block;
};

// A four that looks far dearer than all the other defences may refute the move, so it cannot.
bool can_wait(float four_cost, float others_cost);

// A hint for the position after the four. It blocks, and then answers each defence as `threat`
// does.
StepId after_exchange(Strategy& strategy, StepId threat, Exchange exchange);
PieceRef after_exchange(ProofStore& store, Branch threat, Exchange exchange);

}  // namespace ninuki
