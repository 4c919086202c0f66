#include "tests/support/games.h"

#include <algorithm>

#include "core/game.h"
#include "core/notation.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

class FlatEvaluator : public Evaluator {
 public:
  explicit FlatEvaluator(int batch) : batch_(batch) {}

  int preferred_batch() const override { return batch_; }
  void evaluate(std::span<const Request> requests) override {
    for (const auto& [board, result] : requests) {
      *result = {};
      for (const Point move : board->legal_moves()) result->points[result->count++] = move;
    }
  }

 private:
  int batch_;
};

}  // namespace

Board board_of(std::string_view moves, std::string_view rules) {
  Game game(Rules::parse(rules));
  game.play(parse_moves(moves));
  return game.board();
}

Board drawn_board(const std::vector<std::string>& rows, Color to_move, std::string_view rules,
                  std::array<int, 2> pairs) {
  Position position{.pairs = pairs, .to_move = to_move};
  int y = static_cast<int>(rows.size());
  for (const std::string& row : rows) {
    for (int x = 0; x < std::ssize(row); ++x) {
      if (row[x] != '.') position.stones[row[x] == 'X' ? 0 : 1].insert({x + 1, y});
    }
    --y;
  }
  return Board(Rules::parse(std::string(rules) + ",size=9"), position);
}

Rules random_rules(Random& random, int largest) {
  const bool self_capture = random.chance(0.2);
  return {.size = random.between(kMinSize, largest),
          .pairs_to_win = std::min(random.between(1, 8), kMaxPairsToWin),
          .overline_wins = self_capture || random.chance(0.35),
          .breakable_five = !self_capture && random.chance(0.85),
          .double_three_ban = self_capture ? Ban::kNone : static_cast<Ban>(random.below(3)),
          .second_stone_outside = random.chance(0.3),
          .boat_ending = random.chance(0.3),
          .self_capture = self_capture};
}

Point lively_move(const Board& board, Random& random) {
  const Color mover = board.to_move();
  const bool must_break = board.grid().any(Mark::kFive, opponent(mover));
  Point best;
  double best_score = -1e9;
  for (const Point move : board.legal_moves()) {
    double score = random.gumbel();
    for (int direction = 0; direction < kDirections; ++direction) {
      const Line::View line = board.grid().around(move, direction, mover);
      score += 0.9 * std::popcount(line.own & 0x1FU << (Grid::kHere - 2)) +
               0.5 * std::popcount(line.foe & 7U << (Grid::kHere - 1));
    }
    if (must_break && board.grid().captures_from(move, mover) != 0) score += 6;
    if (score <= best_score) continue;
    Board next = board;
    next.play(move);
    if (next.is_over()) score -= 6;
    if (score > best_score) std::tie(best, best_score) = std::pair(move, score);
  }
  return best;
}

std::vector<Board> lively_positions(const Rules& rules, int games, Random& random) {
  std::vector<Board> positions;
  for (int game = 0; game < games; ++game) {
    for (Board board(rules); !board.is_over(); board.play(lively_move(board, random))) {
      positions.push_back(board);
    }
  }
  return positions;
}

int minimax(Board& board) {
  if (board.is_over()) return value_for(board.to_move(), board.outcome().result);
  int best = -1;
  for (const Point move : board.legal_moves()) {
    const TrialMove trial(board, move);
    best = std::max(best, -minimax(board));
    if (best == 1) break;
  }
  return best;
}

std::optional<Board> endgame(Random& random) {
  Rules rules = random_rules(random, 9);
  rules.pairs_to_win = random.between(1, 2);
  Position position{.to_move = Color(random.below(2))};
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 9; ++x) {
      if (!random.chance(0.06))
        position.stones[(x / 2 + y + int{random.chance(0.1)}) % 2].insert({x, y});
    }
  }
  std::optional<Board> board;
  refusal([&] { board.emplace(rules, position); });
  return board && !board->is_over() && board->legal_moves().size() <= 6 ? board : std::nullopt;
}

std::unique_ptr<Evaluator> FlatNetwork::make_evaluator() const {
  return std::make_unique<FlatEvaluator>(batch_);
}

}  // namespace ninuki::testing
