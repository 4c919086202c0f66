#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "core/board.h"
#include "solver/proof/checker.h"
#include "solver/proof/proof_file.h"

namespace ninuki {

// A way for the side to move to win, whatever the other side does. It is version 1 of the file,
// which is text, and suits the small proofs of `solve`.
struct WinProof {
  // A move of the winner's, and how to go on. A defence that is neither listed nor covered by
  // `otherwise` must leave a move that wins at once. Steps refer to earlier ones, by their number.
  struct Step {
    int move = 0;                // As Point::index, here and in the keys of `answers`.
    std::map<int, int> answers;  // From a defence to the next step.
    std::optional<int> otherwise;

    auto operator<=>(const Step&) const = default;
  };

  Rules rules;
  Position position;
  std::vector<Step> steps;  // The last is the first move.

  std::string encode() const;
  void save(const Path& path) const;
  // A file that is malformed is a user error. One that is only wrong is for `check_proof` to find.
  static WinProof load(const Path& path);
};

PositionProof to_position_proof(const WinProof& proof);

// Checks it against every legal defence, by the rules alone.
ProofCheck check_proof(const WinProof& proof);

}  // namespace ninuki
