#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/board.h"

namespace ninuki {

// A board with the moves that led to it.
class Game {
 public:
  explicit Game(const Rules& rules = {}, const Position& start = {})
      : start_(start), board_(rules, start) {}

  const Board& board() const { return board_; }
  const Position& start() const { return start_; }
  const std::vector<Point>& moves() const { return moves_; }

  // An illegal move is a user error that gives its number and the cause.
  void play(Point move);
  void play(std::span<const Point> moves);
  // There must be a move to take back.
  void undo();

 private:
  Position start_;
  Board board_;
  std::vector<Point> moves_;
  std::vector<Board::Played> played_;
};

// What the rules say of a list of moves.
struct Verdict {
  struct Illegal {
    Point move;
    Legality why;
  };

  int plies = 0;  // The legal moves, which end where an illegal one comes.
  Board board;    // After them.
  std::optional<Illegal> illegal;
};

Verdict judge(const Board& start, std::span<const Point> moves);

}  // namespace ninuki
