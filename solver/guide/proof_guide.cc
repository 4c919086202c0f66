#include "solver/guide/proof_guide.h"

#include "solver/proof/checker.h"
#include "solver/tactics/tactics.h"

namespace ninuki {
namespace {

bool reaches(const Game& game, const Position& position) {
  Board board(game.board().rules(), game.start());
  for (const Point move : game.moves()) {
    if (board.position() == position) return true;
    board.play(move);
  }
  return board.position() == position;
}

std::optional<ProofPlace> follow(const PositionProof& proof, Symmetry symmetry, const Game& game) {
  const Position start = symmetry(proof.position);
  Board board(proof.rules, game.start());
  std::optional<StepId> step;
  const auto enter = [&] {
    if (!step && board.position() == start) step = proof.first;
  };
  for (const Point move : game.moves()) {
    enter();
    if (step && board.to_move() != proof.winner) {
      step = proof.strategy[*step].after(symmetry.inverse()(move));
    } else if (step && move_of_step(board, proof, *step, symmetry) != move) {
      step.reset();
    }
    board.play(move);
  }
  enter();
  if (!step) return std::nullopt;
  const int most_moves = proof.most_moves_after(*step);
  if (board.to_move() != proof.winner) {
    return ProofPlace{.winner = proof.winner, .most_moves = most_moves, .move = {}};
  }
  const std::optional<Point> move = move_of_step(board, proof, *step, symmetry);
  if (!move) return std::nullopt;
  return ProofPlace{.winner = proof.winner, .most_moves = most_moves + 1, .move = move};
}

}  // namespace

std::optional<Point> move_of_step(Board board, const PositionProof& proof, StepId step,
                                  Symmetry symmetry) {
  if (const std::optional<Point> win = winning_move(board)) return win;
  if (is_left_out(proof.strategy[step], proof.fours)) {
    return Checker(proof.strategy, board, proof.winner, Defences::kInBulk, proof.fours)
        .winning_four();
  }
  const Point move = symmetry(proof.strategy[step].move);
  return board.is_legal(move) ? std::optional(move) : std::nullopt;
}

void ProofGuide::add(PositionProof proof) {
  const auto kept = std::make_shared<PositionProof>(std::move(proof));
  add(*kept, [kept]() -> const PositionProof& { return *kept; });
}

void ProofGuide::add(const PositionProof& claim, Loader whole) {
  proofs_.push_back({.rules = claim.rules, .position = claim.position, .whole = std::move(whole)});
}

std::optional<ProofPlace> ProofGuide::place_of(const Game& game) const {
  std::optional<ProofPlace> best;
  for (const Entry& proof : proofs_) {
    if (game.board().is_over() || proof.rules != game.board().rules()) continue;
    for (int number = 0; number < kSymmetries; ++number) {
      const Symmetry symmetry(number, proof.rules.size);
      if (!reaches(game, symmetry(proof.position))) continue;
      const std::optional<ProofPlace> place = follow(proof.whole(), symmetry, game);
      if (place && (!best || place->most_moves < best->most_moves)) best = place;
    }
  }
  return best;
}

}  // namespace ninuki
