// Most positions of a proof differ from one that is solved by a stone that hardly matters. The
// replayer follows the step that worked there, and mends it where forcing moves are enough: it
// blocks a four, or finds a VCF. It has no network.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "solver/proof/strategy.h"
#include "solver/proof/zone.h"

namespace ninuki {

// What it learns holds for one set of rules, and for as long as the strategy lives.
class Replayer {
 public:
  Replayer(Strategy& strategy, std::stop_token stop);

  // The winner is to move. The result is `hint` itself wherever that works as it is.
  std::optional<StepId> replay(Board& board, StepId hint);
  // The same for a board that came of a pass, with the zone of the result.
  std::optional<StepId> replay_passed(Board& board, StepId hint, Zone& zone);

  void remember_win(const Board& board, StepId step);
  // As killer moves are kept in a game search. The attack and the defence are on the board.
  void remember_killer(const Board& board, Point attack, Point defence, StepId step);
  // What last answered this defence to the same attack, and what last did when all the winner's
  // stones were as now. Either is kWinAtOnce if nothing has.
  std::array<StepId, 2> killers(const Board& board, Point attack, Point defence) const;
  // Counts the defences that it has tried.
  int64_t work() const { return work_; }

 private:
  // A slot of a table that forgets. A false match could only make a proof that fails its check.
  struct KnownStep {
    uint64_t key = 0;
    StepId step = kWinAtOnce;
  };
  struct KnownReplay {
    uint64_t key = 0;
    std::optional<StepId> result;
    int passes = 0;
    Zone zone;
  };

  void begin(Board& board, StepId hint);
  std::optional<StepId> win(StepId hint, StepId before, int passes, Zone& zone);
  std::optional<StepId> mend(StepId hint, StepId before, int passes, Zone& zone);
  std::optional<StepId> attack(Point move, StepId hint, int passes, Zone& zone);
  std::optional<StepId> answer_all(Point move, StepId hint, int passes, Zone& zone);

  Strategy& strategy_;
  std::stop_token stop_;
  Board* board_ = nullptr;
  std::vector<KnownStep> wins_;
  std::vector<KnownStep> killers_;
  std::vector<KnownReplay> replays_;
  std::vector<Point> refutations_;  // By step: the defence that beat it last.
  int64_t work_ = 0;
  int64_t most_work_ = 0;  // Where the replay in hand gives up.
  int delays_ = 0;         // The fours that have put a threat off, on the line in hand.
};

// The defences that a pass with this zone does not answer. Some may be illegal.
PointSet unanswered_defences(const Board& board, const std::optional<Zone>& passed);

}  // namespace ninuki
