#include "arena/players/classic.h"

#include <algorithm>
#include <vector>

namespace ninuki {
namespace {

constexpr std::array kWidthAtPly = {10, 8, 6, 5};
constexpr int kWin = 1'000'000;
// A window is five points in a row with no foe or wall in them. By the stones it holds:
constexpr std::array kWindowWorth = {0, 1, 6, 36, 200, 2000};
// By the pairs still needed to win.
constexpr std::array kPairsWorth = {0, 500, 280, 150, 60, 0};

// Calls `visit(stones, is_first)` for each window of `color` through a point, where `is_first`
// says that the window has no stone before that point.
template <class Visit>
void for_each_window(const Grid& grid, Point point, Color color, const Visit& visit) {
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = grid.around(point, direction, color);
    for (int start = Grid::kHere - 4; start <= Grid::kHere; ++start) {
      const uint32_t window = 31U << start;
      if (((own | empty) & window) != window) continue;
      visit(std::popcount(own & window), (own & window & ((1U << Grid::kHere) - 1)) == 0);
    }
  }
}

int worth_of_side(const Board& board, Color color) {
  const Grid& grid = board.grid();
  const int pairs_to_go = board.rules().pairs_to_win - board.pairs(color);
  int worth = kPairsWorth[pairs_to_go] +
              grid.points(Mark::kCapturePoint, color).size() * (pairs_to_go == 1 ? 200 : 30);
  for (int y = 0; y < board.rules().size; ++y) {
    for (uint32_t row = grid.row(y, color).own; row != 0; row &= row - 1) {
      for_each_window(grid, {std::countr_zero(row), y}, color, [&](int stones, bool is_first) {
        worth += is_first ? kWindowWorth[stones] : 0;
      });
    }
  }
  return worth;
}

// The side to move gets to use its threats first.
int score_of(const Board& board) {
  const Color mover = board.to_move();
  const Grid& grid = board.grid();
  const bool can_take_last_pair =
      board.pairs(mover) + 1 == board.rules().pairs_to_win && grid.any(Mark::kCapturePoint, mover);
  const int initiative = can_take_last_pair || grid.any(Mark::kFivePoint, mover) ? 5000 : 0;
  return initiative + worth_of_side(board, mover) * 5 / 4 - worth_of_side(board, opponent(mover));
}

// What a stone here would do for `color`.
int urgency(const Board& board, Point point, Color color) {
  int sum = 0;
  for_each_window(board.grid(), point, color,
                  [&](int stones, bool) { sum += kWindowWorth[stones + 1]; });
  const int pairs = std::popcount(board.grid().captures_from(point, color));
  if (pairs == 0) return sum;
  const bool is_decisive = board.pairs(color) + pairs >= board.rules().pairs_to_win ||
                           board.grid().any(Mark::kFive, opponent(color));
  return sum + (is_decisive ? 3000 : 120 * pairs);
}

// The most urgent legal moves within two of a stone, or any if there are none.
std::vector<Point> likely_moves(const Board& board, size_t width) {
  const int size = board.rules().size;
  const Color mover = board.to_move();
  std::vector<std::pair<int, int>> ranked;
  const auto rank = [&](Point point) {
    if (!board.is_legal(point)) return;
    ranked.emplace_back(
        -(3 * urgency(board, point, mover) + 2 * urgency(board, point, opponent(mover))),
        point.index());
  };
  for (int y = 0; y < size; ++y) {
    uint32_t near = 0;
    for (int row = std::max(0, y - 2); row <= std::min(size - 1, y + 2); ++row) {
      near |= board.grid().row(row).own | board.grid().row(row).foe;
    }
    near |= near << 1 | near >> 1 | near << 2 | near >> 2;
    for (near &= board.grid().row(y).empty; near != 0; near &= near - 1) {
      rank({std::countr_zero(near), y});
    }
  }
  if (ranked.empty()) {
    for (const Point move : board.legal_moves()) rank(move);
  }
  std::ranges::sort(ranked);
  std::vector<Point> moves(std::min(width, ranked.size()));
  for (size_t i = 0; i < moves.size(); ++i) moves[i] = Point::from_index(ranked[i].second);
  return moves;
}

ClassicChoice alpha_beta(Board& board, int ply, int alpha, int beta) {
  if (board.is_over()) {
    return {.score = value_for(board.to_move(), board.outcome().result) * (kWin - ply)};
  }
  if (ply == std::ssize(kWidthAtPly)) return {.score = score_of(board)};
  ClassicChoice best{.score = -2 * kWin};
  for (const Point move : likely_moves(board, kWidthAtPly[ply])) {
    const TrialMove trial(board, move);
    const int score = -alpha_beta(board, ply + 1, -beta, -std::max(alpha, best.score)).score;
    if (score > best.score) best = {.move = move, .score = score};
    if (score >= beta) break;
  }
  return best;
}

}  // namespace

ClassicChoice classic_choice(const Board& board) {
  Board scratch = board;
  return alpha_beta(scratch, 0, -2 * kWin, 2 * kWin);
}

}  // namespace ninuki
