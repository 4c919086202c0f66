#pragma once

#include "cli/common/command.h"
#include "solver/guide/proof_guide.h"

namespace ninuki {

Option proof_option(const std::string& help);
// Those after --proof, where a folder stands for the proofs in it. Other rules are a user error.
ProofGuide proofs_in(const Arguments& arguments, const Rules& rules);

}  // namespace ninuki
