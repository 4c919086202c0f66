#include "analysis/review/record_score.h"

#include <algorithm>

#include "core/game.h"
#include "core/symmetry.h"

namespace ninuki {
namespace {

// How many legal moves the network prefers to the one played. Where the position is symmetric, a
// move's images are the same move.
int rank_of(Point played, const Board& board, const PointSet& legal, const Evaluation& evaluation) {
  const SymmetricMoves symmetric(board);
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  // Ties go to the lower point, as in play.
  const auto merit = [&](Point move) { return std::pair(logits[move.index()], -move.index()); };
  const auto best_image = [&](Point move) {
    auto best = merit(move);
    for (const Symmetry& symmetry : symmetric.symmetries())
      best = std::max(best, merit(symmetry(move)));
    return best;
  };
  const auto to_beat = best_image(played);
  int rank = 0;
  for (const Point move : legal) {
    rank += static_cast<int>(merit(move) > to_beat && merit(move) == best_image(move));
  }
  return rank;
}

}  // namespace

void RecordScore::add_game(const Board& start, std::span<const Point> moves, Result recorded,
                           Evaluator& evaluator) {
  Board board = start;
  const Result on_board = judge(board, moves).board.outcome().result;
  const Result result = on_board == Result::kOngoing ? recorded : on_board;
  ++games;
  Evaluation evaluation;
  for (const Point move : moves) {
    const PointSet legal = board.legal_moves();
    if (legal.size() > 1) {
      evaluator.evaluate_one(board, evaluation);
      const int rank = rank_of(move, board, legal, evaluation);
      ++positions;
      first_choices += static_cast<int>(rank == 0);
      among_five += static_cast<int>(rank < 5);
      if (result != Result::kOngoing) {
        const double actual = value_for(board.to_move(), result);
        ++valued_positions;
        winners_foreseen += static_cast<int>(evaluation.value * actual > 0);
        value_loss_sum += value_loss(evaluation.value, actual);
      }
    }
    board.play(move);
  }
}

}  // namespace ninuki
