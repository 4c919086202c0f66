#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "core/board.h"
#include "nn/evaluator.h"

namespace ninuki::testing {

Board board_of(std::string_view moves, std::string_view rules = "ninuki");
// Rows of X, O and dots from the top, laid on a 9x9 board with their lower left corner on B2.
Board drawn_board(const std::vector<std::string>& rows, Color to_move,
                  std::string_view rules = "ninuki", std::array<int, 2> pairs = {});

// Any mix of the switches, on a board of any size up to `largest`.
Rules random_rules(Random& random, int largest);
// A legal move that favours crowding, captures and rows, and puts off winning, so that games reach
// the rules' rare corners.
Point lively_move(const Board& board, Random& random);
// Every position, still in play, of so many lively games.
std::vector<Board> lively_positions(const Rules& rules, int games, Random& random);

// A 9x9 board with at most six points left, or nothing if the attempt was already decided.
std::optional<Board> endgame(Random& random);
// The true result for the side to move. Only for boards that are nearly full.
int minimax(Board& board);

// Has no opinions: every value is 0 and every move equally likely.
class FlatNetwork : public Network {
 public:
  explicit FlatNetwork(int batch = 1) : batch_(batch) {}
  std::unique_ptr<Evaluator> make_evaluator() const override;

 private:
  int batch_;
};

}  // namespace ninuki::testing
