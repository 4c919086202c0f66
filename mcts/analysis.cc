#include "mcts/analysis.h"

#include <algorithm>
#include <cmath>

#include "core/symmetry.h"
#include "solver/tactics/tactics.h"
#include "solver/tactics/vcf.h"

namespace ninuki {

Policy policy_of(const Board& board, const Evaluation& evaluation) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  const PointSet legal = board.legal_moves();
  float best = -INFINITY;
  for (const Point move : legal) best = std::max(best, logits[move.index()]);
  Policy policy{};
  float total = 0;
  for (const Point move : legal)
    total += policy[move.index()] = std::exp(logits[move.index()] - best);
  for (const Point move : legal) policy[move.index()] /= total;
  return policy;
}

Policy merged_policy(const Board& board, const Evaluation& evaluation) {
  const Policy policy = policy_of(board, evaluation);
  const SymmetricMoves symmetric(board);
  if (symmetric.symmetries().size() == 1) return policy;
  Policy merged{};
  for (const Point move : board.legal_moves()) {
    merged[symmetric.representative(move).index()] += policy[move.index()];
  }
  return merged;
}

void finish_forced_line(Board board, std::vector<Point>& line) {
  for (const Point move : line) board.play(move);
  const auto play = [&](Point move) {
    line.push_back(move);
    board.play(move);
  };
  while (!board.is_over()) {
    if (const auto win = find_short_vcf(board, kSolverForcingBudget)) {
      play(win->move);
      continue;
    }
    const std::optional<PointSet> replies = forced_replies(board);
    if (!replies) return;
    const PointSet moves = replies->empty() ? last_stand(board) : *replies;
    play(*moves.begin());
  }
}

Analysis analysis_of(const Search& search, const Board& board, const Policy& priors,
                     size_t most_moves) {
  const int best = search.best_move();
  std::vector<std::pair<MoveReport, int>> ranked;
  for (int number = 0; number < search.move_count(); ++number) {
    const MoveReport move = search.report(number);
    if (move.visits > 0 || number == best) ranked.emplace_back(move, number);
  }
  std::ranges::stable_sort(ranked, std::greater(), [best](const auto& entry) {
    const auto& [move, number] = entry;
    return std::tuple(number == best, move.proof.is_draw() ? 0 : move.proof.rank(), move.visits);
  });

  const Node& root = search.root();
  Analysis analysis{.to_move = board.to_move(),
                    .proof = root.proof,
                    .visits = root.visits,
                    .has_filled_memory = search.is_full()};
  for (auto [move, number] : std::span(ranked).first(std::min(ranked.size(), most_moves))) {
    move.prior = priors[move.move.index()];
    if (move.visits == 0) move.value = root.value();
    std::vector<Point> line = search.line(number);
    if (move.proof.is_known()) finish_forced_line(board, line);
    analysis.moves.push_back({move, std::move(line)});
  }
  analysis.value = analysis.proof.is_known() ? analysis.proof.value() : analysis.moves[0].value;
  return analysis;
}

}  // namespace ninuki
