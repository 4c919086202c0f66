// Between whole proofs and the pieces of a store.
#pragma once

#include "solver/store/proof_store.h"

namespace ninuki {

// Joins the pieces of a win. The result is not checked.
PositionProof assemble_proof(ProofStore& store, const ProofStore::Won& won);

// Adds what a proof file or another store has proved. Other rules are a user error. Nothing is
// checked here, since no proof leaves a store unchecked.
void import_wins(ProofStore& store, const Path& proof_or_store);

}  // namespace ninuki
