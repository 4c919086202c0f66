#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "mcts/engine.h"
#include "records/record.h"
#include "solver/guide/proof_guide.h"

namespace ninuki {

struct ReviewedMove {
  Analysis before;  // It lists the move that was played, with the value that hindsight gives it.
  AnalyzedMove played;
  Judgement judgement = Judgement::kNone;

  float loss() const { return before.value - played.value; }
};

struct Review {
  std::vector<ReviewedMove> moves;
  // The loser's move that gave up the most that was never won back, by its index.
  std::optional<size_t> losing_move;
};

// Works back from the end, so that each move is judged by what came of it. `limits` is for each
// position, and `on_move` hears how many are done. Returns nothing if it was stopped.
std::optional<Review> review_game(Engine& engine, const Game& game, Result result,
                                  const Limits& limits, const std::function<void(size_t)>& on_move,
                                  const ProofGuide& proofs = {});

// Adds a comment to each move, and the better line beside each mistake. They take the place of
// those from an earlier review.
void annotate(Record& record, const Review& review);

}  // namespace ninuki
