#include "analysis/review/puzzles.h"

#include <algorithm>
#include <cmath>

#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

constexpr int64_t kVisits = 3000;
// Well above the search that proved the puzzle, so that an answer is proved again.
constexpr int64_t kVisitsForAnswer = 30'000;
constexpr size_t kMostWins = 3;
constexpr int kLongest = 15;

Analysis search(Engine& engine, const Board& board, const PointSet& left_out) {
  engine.new_game();
  return engine.analyze(board, {.visits = kVisits},
                        {.left_out = left_out, .most_moves = 1, .merges_symmetric = false});
}

std::optional<Puzzle> puzzle_at(Engine& engine, const Board& board) {
  Puzzle puzzle{.position = board.position(), .plies = kMaxMoves};
  PointSet found;
  float expected = 0;
  Analysis rest = search(engine, board, found);
  for (; rest.proof.is_win() && puzzle.wins.size() < kMostWins;
       rest = search(engine, board, found)) {
    puzzle.wins.push_back(rest.moves[0].move);
    puzzle.plies = std::min(puzzle.plies, rest.proof.plies());
    expected += rest.moves[0].prior;
    found.insert(rest.moves[0].move);
  }
  if (!rest.proof.is_loss() || puzzle.plies < 3 || puzzle.plies > kLongest) return std::nullopt;
  const float hardness = static_cast<float>(puzzle.plies) / 3 - std::log10(expected + 0.01F);
  puzzle.grade = std::clamp(static_cast<int>(hardness + 0.2F), 1, 5);
  return puzzle;
}

}  // namespace

std::optional<Puzzle> find_puzzle(Engine& engine, Game game) {
  if (!game.board().is_over() || game.board().outcome().result == Result::kDraw)
    return std::nullopt;
  const Result result = game.board().outcome().result;
  std::optional<Puzzle> earliest;
  while (!game.moves().empty()) {
    game.undo();
    Board passed = game.board();
    if (result != win_for(passed.to_move())) continue;
    if (!search(engine, game.board(), {}).proof.is_win()) break;
    // Idle moves can only be proved to lose where the opponent has a win in hand.
    if (!passed.grid().any(Mark::kFive, opponent(passed.to_move()))) {
      passed.switch_sides();
      if (passed.legal_moves().empty() || !find_vcf(passed, kSolverForcingBudget)) continue;
    }
    if (std::optional<Puzzle> puzzle = puzzle_at(engine, game.board()))
      earliest = std::move(puzzle);
  }
  return earliest;
}

AnalyzedMove try_move(Engine& engine, const Board& board, Point move, const std::stop_token& stop) {
  return analyze_moves(engine, board, {&move, 1}, {.visits = kVisitsForAnswer, .stop = stop})
      .moves[0];
}

}  // namespace ninuki
