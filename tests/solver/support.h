#pragma once

#include <string>

#include "core/notation.h"
#include "solver/proof/checker.h"

namespace ninuki::testing {

inline std::string described(const Board& board) {
  return board.rules().to_string() + " " + position_text(board.position(), board.rules().size);
}

inline bool is_valid(const PositionProof& proof, Defences defences) {
  return Checker(proof, defences).check({.line = {}, .step = proof.first}).is_valid;
}

}  // namespace ninuki::testing
