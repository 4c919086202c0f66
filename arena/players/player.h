#pragma once

#include <stdexcept>
#include <string>

#include "base/search_limits.h"
#include "core/game.h"
#include "mcts/analysis.h"

namespace ninuki {

// A player loses the game other than on the board.
class Forfeit : public std::runtime_error {
 public:
  // `reason` is one word for the records: resigned, time, hung, died, junk, refused or illegal.
  Forfeit(const char* reason, const std::string& detail)
      : std::runtime_error(detail), reason_(reason) {}

  const char* reason() const { return reason_; }

 private:
  const char* reason_;
};

// Whatever can play a game. Any call may throw a Forfeit.
class Player {
 public:
  virtual ~Player() = default;

  // Gets ready to play on from `game`. No clock is running yet.
  virtual void start_game(const Game& /*game*/, const Limits& /*limits*/) {}
  // The game is not over. If `limits.stop` is raised, the answer is thrown away.
  virtual Point choose_move(const Game& game, const Limits& limits) = 0;
  // As Engine::analyze. A player that cannot tell what it thinks lists no moves.
  virtual Analysis analyze(const Game& /*game*/, const Limits& /*limits*/,
                           const AnalysisOptions& /*options*/) {
    return {};
  }
};

}  // namespace ninuki
