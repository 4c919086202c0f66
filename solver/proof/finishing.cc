#include "solver/proof/finishing.h"

#include <algorithm>
#include <optional>

#include "solver/proof/zone.h"

namespace ninuki {
namespace {

std::optional<Point> win_at_once(Board& board) {
  std::optional<Point> found;
  any_winning_point(board, [&](Point move) {
    if (!board.is_legal(move)) return false;
    const Result win = win_for(board.to_move());
    const TrialMove trial(board, move);
    if (board.outcome().result == win) found = move;
    return found.has_value();
  });
  return found;
}

// The win that the foe would have after a pass.
std::optional<Point> threat_of(Board& board) {
  const TrialPass pass(board);
  return win_at_once(board);
}

bool faces_five(const Board& board) {
  return board.grid().any(Mark::kFive, opponent(board.to_move()));
}

bool may_lose(Board& board, Point defence, int fours) {
  if (!board.is_legal(defence)) return true;
  const TrialMove trial(board, defence);
  if (board.is_over()) return board.outcome().result == win_for(board.to_move());
  if (win_at_once(board)) return true;
  if (fours == 0) return false;
  for (const Point move : four_candidates(board)) {
    if (may_win_by_fours(board, move, fours)) return true;
  }
  return false;
}

}  // namespace

PointSet four_candidates(Board& board) {
  const Grid& grid = board.grid();
  const Color winner = board.to_move();
  const PointSet fives = grid.points(Mark::kFivePoint, winner);
  PointSet points = grid.points(Mark::kCapturePoint, winner);
  int pairs_to_go = board.rules().pairs_to_win - board.pairs(winner);
  bool is_tangled = grid.any(Mark::kFive, winner) || (board.rules().self_capture && !fives.empty());
  for (const Point capture : points) {
    const int pairs = board.pairs(winner) + std::popcount(grid.captures_from(capture, winner));
    pairs_to_go = std::min(pairs_to_go, board.rules().pairs_to_win - pairs);
    is_tangled |= fives.contains(capture);
  }
  // Here a win is spoiled in some rare way, which a stone anywhere might mend.
  if (is_tangled || pairs_to_go <= 0) return board.legal_moves();

  points |= grid.points(Mark::kFourPoint, winner);
  // A five that could be broken is made safe by guarding its pair, or by taking what attacks that.
  for (const Point five : fives) {
    points.insert(five);
    const TrialMove trial(board, five);
    points |= grid.points(Mark::kCapturePoint, opponent(winner));
  }
  if (!fives.empty() || pairs_to_go == 1) insert_open_flanks(points, board, opponent(winner));
  return points;
}

bool is_four(Board& board, Point move) {
  if (!board.is_legal(move)) return false;
  const TrialMove trial(board, move);
  return !board.is_over() && (faces_five(board) || threat_of(board));
}

bool may_win_by_fours(Board& board, Point move, int fours) {
  if (!board.is_legal(move)) return false;
  const TrialMove trial(board, move);
  if (board.is_over()) return false;
  PointSet defences;
  if (!faces_five(board)) {
    const std::optional<Point> threat = threat_of(board);
    if (!threat || !may_lose(board, *threat, fours - 1)) return false;
    defences = board.grid().points(Mark::kFivePoint, board.to_move());
  }
  for (const Point defence : defences |=
                             board.grid().points(Mark::kCapturePoint, board.to_move())) {
    if (!may_lose(board, defence, fours - 1)) return false;
  }
  return true;
}

}  // namespace ninuki
