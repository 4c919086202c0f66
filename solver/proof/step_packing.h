// The steps of a proof file, in about a quarter of what Zstandard makes of Strategy::encode. It is
// slower to read, so the prover's store and jobs keep to that.
#pragma once

#include <string>

#include "core/board.h"
#include "solver/proof/strategy.h"

namespace ninuki {

// What the writer and the reader of packed steps both know.
struct PackingStart {
  Position position;
  Color winner = Color::kBlack;
  SharedSteps shared;
};

// A step and all that follows it, less what the reader has.
std::string pack_steps(const Strategy& strategy, StepId first, const PackingStart& start);
// Adds those to a strategy that has only the shared steps, and returns the first. Bytes that are
// malformed are a user error.
StepId unpack_steps(Strategy& strategy, std::string_view bytes, const PackingStart& start);

}  // namespace ninuki
