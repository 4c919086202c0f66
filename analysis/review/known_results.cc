#include "analysis/review/known_results.h"

#include <algorithm>

#include "core/symmetry.h"

namespace ninuki {
namespace {

Proof for_side(Color color, const ProofPlace& place) {
  return color == place.winner ? Proof::win_in(place.most_moves) : Proof::loss_in(place.most_moves);
}

// Of any image of the move, since a proof knows only one of them.
Proof proof_of_move(Game game, Point move, const ProofGuide& guide) {
  for (const SymmetricMoves symmetric(game.board()); const Symmetry own : symmetric.symmetries()) {
    game.play(own(move));
    if (const std::optional<ProofPlace> place = guide.place_of(game)) {
      return for_side(game.board().to_move(), *place).for_previous_mover();
    }
    game.undo();
  }
  return {};
}

}  // namespace

void add_proofs(Analysis& analysis, const Game& game, const ProofGuide& guide, bool adds_win) {
  if (guide.is_empty() || analysis.moves.empty() || analysis.proof.is_known()) return;
  std::vector<AnalyzedMove>& moves = analysis.moves;
  const std::optional<ProofPlace> place = guide.place_of(game);
  if (adds_win && place && place->move) {
    const Point win = SymmetricMoves(game.board()).representative(*place->move);
    if (std::ranges::count(moves, win, &AnalyzedMove::move) == 0) moves.push_back({{win}, {win}});
  }
  for (AnalyzedMove& move : moves) {
    if (!move.proof.is_known()) move.proof = proof_of_move(game, move.move, guide);
    if (move.proof.is_known()) move.value = move.proof.value();
  }
  std::ranges::stable_sort(moves, std::greater(),
                           [](const AnalyzedMove& move) { return move.proof.value(); });
  if (place && !place->move) analysis.proof = for_side(analysis.to_move, *place);
  if (moves[0].proof.is_win()) analysis.proof = moves[0].proof;
  analysis.value = moves[0].value;
}

}  // namespace ninuki
