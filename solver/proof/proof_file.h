#pragma once

#include <optional>
#include <string>

#include "base/files.h"
#include "solver/proof/strategy.h"

namespace ninuki {

// Another proof file in the same folder, whose steps a proof uses without repeating them.
struct ProofBase {
  std::string file;
  std::string checksum;
  SharedSteps steps;
};

// Whether the winner is to find its own move. Where fours are left out, a step with none after it
// only marks the place.
inline bool is_left_out(const Strategy::Step& step, int fours) {
  return step.length <= (fours > 0 ? 1 : 0);
}

// That one side wins a position, whatever the other does. Either may be to move.
struct PositionProof {
  Rules rules;
  Position position;
  Color winner = Color::kBlack;
  Strategy strategy;
  StepId first = kWinAtOnce;  // If the loser is to move, its move means nothing.
  std::optional<ProofBase> base;
  // Where a step is left out, the winner must win by at most so many. See small_proof.h.
  int fours = 0;

  Board board() const { return Board(rules, position); }
  // Of both sides, to the end of the game, after the move of a step. It is a bound, which no line
  // need reach.
  int most_moves_after(StepId step) const { return 2 * (strategy[step].length + fours); }
  int most_moves() const { return most_moves_after(first) + (position.to_move == winner ? 1 : 0); }

  // In version 4 of the format, or 5 if it is small.
  std::string encode() const;
  // Any version. A file that is malformed is a user error. One that is only wrong is for the
  // checker to find.
  static PositionProof load(const Path& path);
  // The same, but quick: the steps may be left out, once their checksums are found right.
  static PositionProof load_claim(const Path& path);
  // A proof that is its own base, to be changed into another. The file must have no base itself,
  // and not be small.
  static PositionProof load_as_base(const Path& path);
};

}  // namespace ninuki
