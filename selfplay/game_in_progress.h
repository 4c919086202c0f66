#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "mcts/gumbel.h"
#include "selfplay/self_player.h"

namespace ninuki {

// One self-play game after another, paused wherever it needs a position evaluated.
class GameInProgress {
 public:
  GameInProgress(const SelfPlayRecipe& recipe, Random random);

  Evaluator::Request request() { return playout_.request(); }
  // Goes on from the answer to `request`, up to the next one. Returns a game that ended on the way.
  std::optional<StoredGame> resume(const PublishedModel& model);

 private:
  enum class Awaiting : uint8_t { kOpening, kRoot, kLeaf };

  void start_game();
  bool start_fork(const StoredGame& parent);
  void propose_opening(int stones, Point anchor);
  void propose_balanced_opening();
  void start_search(const PublishedModel& model, bool is_young);
  bool search_until_leaf();
  void play_move(uint64_t model);

  SelfPlayRecipe recipe_;
  Random random_;
  Search search_;
  std::unique_ptr<GumbelRoot> root_;
  Playout playout_;
  Awaiting awaiting_ = Awaiting::kOpening;
  Board board_;
  StoredGame game_;
};

}  // namespace ninuki
