// Between whole proofs and the pieces of a store.
#pragma once

#include "solver/store/proof_store.h"

namespace ninuki {

// Joins the pieces of a win. They are added to the steps of any `base`. The result is not checked.
PositionProof assemble_proof(ProofStore& store, const ProofStore::Won& won,
                             PositionProof base = {});

// Adds what a proof file or another store has proved. Other rules are a user error. Nothing is
// checked here, since no proof leaves a store unchecked.
void import_wins(ProofStore& store, const Path& proof_or_store);
void import_wins(ProofStore& store, const PositionProof& proof, const Path& its_file);

// A piece with all that follows it, as Strategy::encode gives it. Nothing if that would mean
// joining over `most_steps`.
std::optional<std::string> as_steps(ProofStore& store, PieceRef ref, size_t most_steps);
// A piece as its first step, with what follows stored apart. Nothing if it has no step.
std::optional<Branch> as_branch(ProofStore& store, PieceRef ref);
Point first_move(ProofStore& store, PieceRef ref);

}  // namespace ninuki
