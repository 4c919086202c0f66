#include "analysis/review/chosen_moves.h"

#include <algorithm>

#include "base/error.h"
#include "core/notation.h"
#include "core/symmetry.h"

namespace ninuki {

AnalyzedMove move_leading_to(Point move, const Analysis& after) {
  AnalyzedMove found{{.move = move,
                      .visits = after.visits,
                      .value = -after.value,
                      .proof = after.proof.for_previous_mover()},
                     {move}};
  if (!after.moves.empty()) std::ranges::copy(after.moves[0].line, std::back_inserter(found.line));
  return found;
}

Analysis analyze_any(Engine& engine, const Board& board, const Limits& limits,
                     const AnalysisOptions& options) {
  if (!board.is_over()) return engine.analyze(board, limits, options);
  const Proof proof = Proof::of_finished_game(board);
  return {.to_move = board.to_move(), .value = proof.value(), .proof = proof};
}

Analysis analyze_moves(Engine& engine, const Board& board, std::span<const Point> moves,
                       Limits limits) {
  if (moves.empty()) throw UserError("name at least one move");
  for (const Point move : moves) {
    if (std::ranges::count(moves, move) > 1) throw UserError("{} is named twice", to_string(move));
    if (board.is_legal(move)) continue;
    throw UserError("{} is illegal ({})", to_string(move), to_string(board.legality(move)));
  }
  if (limits.visits) limits.visits = std::max<int64_t>(2, *limits.visits / std::ssize(moves));
  if (limits.seconds) *limits.seconds /= static_cast<double>(moves.size());

  const Policy priors = merged_policy(board, engine.evaluate(board));
  Analysis analysis{.to_move = board.to_move()};
  for (const Point move : moves) {
    Board next = board;
    next.play(move);
    engine.new_game();
    const Analysis after = analyze_any(engine, next, limits);
    analysis.moves.push_back(move_leading_to(move, after));
    analysis.moves.back().prior = priors[SymmetricMoves(board).representative(move).index()];
    analysis.visits += after.visits;
    analysis.has_filled_memory |= after.has_filled_memory;
  }
  std::ranges::stable_sort(analysis.moves, std::greater(), [](const AnalyzedMove& move) {
    return std::pair(move.proof.is_draw() ? 0 : move.proof.rank(), move.value);
  });
  analysis.value = analysis.moves[0].value;
  if (analysis.moves[0].proof.is_win()) analysis.proof = analysis.moves[0].proof;
  return analysis;
}

}  // namespace ninuki
