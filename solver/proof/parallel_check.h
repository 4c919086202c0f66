#pragma once

#include <functional>

#include "solver/proof/checker.h"
#include "solver/proof/proof_file.h"

namespace ninuki {

// Checks a whole proof on threads. `goes_on` is given the share that is done, by one thread at a
// time. If it says to stop, there is no verdict.
std::optional<ProofCheck> check_on_threads(const PositionProof& proof, int threads,
                                           Defences defences,
                                           const std::function<bool(double)>& goes_on);

}  // namespace ninuki
