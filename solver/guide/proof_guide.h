#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/game.h"
#include "solver/proof/proof_file.h"

namespace ninuki {

// Where a game stands in a proof.
struct ProofPlace {
  Color winner = Color::kBlack;
  int most_moves = 0;         // To the end of the game, both sides' counted.
  std::optional<Point> move;  // If the winner is to move.
};

// The winner's move where a step is due. Nothing if the proof is wrong there.
std::optional<Point> move_of_step(Board board, const PositionProof& proof, StepId step,
                                  Symmetry symmetry = {0, kMaxSize});

// A game is inside a proof from when it reaches the proof's position, or an image of that, for as
// long as the winner plays the proof's moves. The proofs are trusted.
class ProofGuide {
 public:
  using Loader = std::function<const PositionProof&()>;

  void add(PositionProof proof);
  // Big proofs are slow to load, so `whole` is called only for games that reach the claim.
  void add(const PositionProof& claim, Loader whole);
  bool is_empty() const { return proofs_.empty(); }

  // The quickest win, if the game is inside any proof for its rules, and is not over.
  std::optional<ProofPlace> place_of(const Game& game) const;

 private:
  struct Entry {
    Rules rules;
    Position position;
    Loader whole;
  };

  std::vector<Entry> proofs_;
};

}  // namespace ninuki
