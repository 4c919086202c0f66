#include "analysis/review/puzzles.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

constexpr int64_t kVisits = 2000;
constexpr float kNearlyProved = 0.93F;
// Well above the search that proved the puzzle, so that an answer is proved again.
constexpr int64_t kVisitsForAnswer = 30'000;
constexpr size_t kMostWins = 3;
constexpr int kLongest = 15;

Analysis search(Engine& engine, const Board& board, const PointSet& left_out) {
  const AnalysisOptions options{.left_out = left_out, .most_moves = 1, .merges_symmetric = false};
  engine.new_game();
  Analysis glance = engine.analyze(board, {.visits = kVisits / 20}, options);
  if (glance.proof.is_known() || std::abs(glance.value) < kNearlyProved) return glance;
  return engine.analyze(board, {.visits = kVisits}, options);
}

// Idle moves can only be proved to lose where the opponent has a win in hand.
bool is_race(Board board) {
  if (board.grid().any(Mark::kFive, opponent(board.to_move()))) return true;
  board.switch_sides();
  return !board.legal_moves().empty() && find_vcf(board, kSolverForcingBudget);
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
  const float hardness = static_cast<float>(puzzle.plies) / 2.5F - std::log10(expected + 0.01F);
  puzzle.grade = std::clamp(static_cast<int>(hardness), 1, 5);
  return puzzle;
}

}  // namespace

std::optional<Puzzle> find_puzzle(Engine& engine, Game game) {
  if (!game.board().is_over() || game.board().outcome().result == Result::kDraw)
    return std::nullopt;
  const Result result = game.board().outcome().result;
  std::vector<Board> boards;
  for (int plies = 0; plies < kLongest && !game.moves().empty(); ++plies) {
    game.undo();
    if (result == win_for(game.board().to_move())) boards.push_back(game.board());
  }
  for (const Board& board : boards | std::views::reverse | std::views::filter(is_race)) {
    if (std::optional<Puzzle> puzzle = puzzle_at(engine, board)) return puzzle;
  }
  return std::nullopt;
}

AnalyzedMove try_move(Engine& engine, const Board& board, Point move, const std::stop_token& stop) {
  return analyze_moves(engine, board, {&move, 1}, {.visits = kVisitsForAnswer, .stop = stop})
      .moves[0];
}

}  // namespace ninuki
