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

// That one side wins a position, whatever the other does. Either may be to move.
struct PositionProof {
  Rules rules;
  Position position;
  Color winner = Color::kBlack;
  Strategy strategy;
  StepId first = kWinAtOnce;  // If the loser is to move, its move means nothing.
  std::optional<ProofBase> base;

  Board board() const { return Board(rules, position); }
  // Of both sides, to the end of the game. It is a bound, which no line need reach.
  int most_moves() const {
    return 2 * strategy[first].length + (position.to_move == winner ? 1 : 0);
  }

  // In the newest version of the format.
  std::string encode() const;
  // Any version. A file that is malformed is a user error. One that is only wrong is for the
  // checker to find.
  static PositionProof load(const Path& path);
  // The same, but quick: the steps may be left out, once their checksums are found right.
  static PositionProof load_claim(const Path& path);
  // A proof that is its own base, to be changed into another. The file must have no base itself.
  static PositionProof load_as_base(const Path& path);
};

}  // namespace ninuki
