// Looks for a win for the side to move in which every move of its own is a threat: a four, a threat
// of the last pair, or a move such as a three that threatens a VCF. The field calls this VCT.
//
// It is a proof-number search (Allis and others, 1994, "Proof-number search"). A node has a cost to
// prove and a cost to disprove. Where the attacker moves, the first is the least of its children's
// and the second is their sum, and where the defender moves it is the other way round. Each step
// expands the leaf that these costs lead to. A new leaf's cost comes from the network's value.
//
// The network only orders the work: a win counts once every legal defence has been refuted. Quiet
// attacking moves are never tried, and only a dozen threats in each position, so a failure proves
// nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "base/search_limits.h"
#include "nn/evaluator.h"
#include "solver/threats/proof_writer.h"

namespace ninuki {

struct SolverConfig {
  int threads = 1;
  int memory_mb = 1024;
};

struct Solution {
  enum class End : uint8_t {
    kProved,
    kExhausted,  // No win among the threats that it tries. That is no proof that there is none.
    kLimit,
    kMemory,
  };

  End end = End::kLimit;
  int64_t nodes = 0;
  std::optional<WrittenWin> win;
};

// `limits.visits` caps the nodes. The game must not be over.
Solution solve(const Board& board, const Network& network, const SolverConfig& config,
               const Limits& limits);

}  // namespace ninuki
