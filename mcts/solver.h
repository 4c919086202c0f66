#pragma once

#include <cstdint>
#include <optional>

#include "mcts/proof_writer.h"
#include "mcts/search_limits.h"
#include "nn/evaluator.h"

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

// Looks for a win for the side to move in which every move of its own is a threat: a four, a threat
// of the last pair, or a move such as a three that threatens a win by those.
//
// It is a proof-number search. The network only orders it; a win counts once every legal defence
// has been refuted. `limits.visits` caps the nodes. The game must not be over.
Solution solve(const Board& board, const Network& network, const SolverConfig& config,
               const Limits& limits);

}  // namespace ninuki
