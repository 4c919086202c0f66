#pragma once

#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "solver/proof/parallel_check.h"

namespace ninuki {

// With a bar of progress. Being interrupted is an error.
ProofCheck check_showing_progress(const PositionProof& proof, const std::string& name, int threads,
                                  Defences defences, const Interrupt& interrupt);
std::string flaw_of(const ProofCheck& check);

// Writes a proof that we made, whole or small, unless it fails its check. It returns what it wrote,
// which is the other form if only that passes: steps that came from a small proof stay small.
PositionProof write_checked(PositionProof proof, bool wants_small, OutputFile& out, int threads,
                            const Interrupt& interrupt);

}  // namespace ninuki
