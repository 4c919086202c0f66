#include "solver/guide/proof_games.h"

#include <unordered_set>

#include "base/random.h"
#include "core/notation.h"
#include "solver/guide/proof_guide.h"
#include "solver/tactics/tactics.h"

namespace ninuki {
namespace {

constexpr int kGames = 5000;

Point draw_defence(Board board, const Strategy& strategy, StepId step, Random& random) {
  if (const std::optional<Point> win = winning_move(board)) return *win;
  PointSet moves = forced_replies(board).value_or(PointSet());
  if (moves.empty()) {
    for (const Strategy::Answer& answer : strategy[step].answers) {
      if (board.is_legal(answer.defence)) moves.insert(answer.defence);
    }
  }
  if (moves.empty()) moves = last_stand(board);
  if (moves.empty()) moves = board.legal_moves();
  Point best;
  double best_score = -HUGE_VAL;
  for (const Point move : moves) {
    const double score =
        std::log1p(strategy[strategy[step].after(move)].weight) / 2 + random.gumbel();
    if (score > best_score) std::tie(best, best_score) = std::pair(move, score);
  }
  return best;
}

Game draw_game(const PositionProof& proof, Random& random) {
  Game game(proof.rules, proof.position);
  for (StepId step = proof.first; !game.board().is_over();) {
    if (game.board().to_move() != proof.winner) {
      game.play(draw_defence(game.board(), proof.strategy, step, random));
      step = proof.strategy[step].after(game.moves().back());
    } else if (const std::optional<Point> move = move_of_step(game.board(), proof, step)) {
      game.play(*move);
    } else {
      break;
    }
  }
  return game;
}

}  // namespace

void for_each_record(const PositionProof& proof, const std::string& name,
                     const std::function<void(Record)>& visit) {
  Random random(1);
  std::unordered_set<std::string> seen;
  for (int drawn = 0; drawn < kGames; ++drawn) {
    const Game game = draw_game(proof, random);
    if (!seen.insert(to_string(game.moves())).second) continue;
    Record record = Record::of(game);
    record.where = formatted("{}, game {}", name, seen.size());
    if (game.board().outcome().result != win_for(proof.winner)) {
      record.error =
          formatted("{}: the proof fails after {}", record.where, to_string(game.moves()));
    }
    visit(std::move(record));
  }
}

}  // namespace ninuki
