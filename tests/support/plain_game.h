#pragma once

#include <array>
#include <set>
#include <vector>

#include "core/board.h"

namespace ninuki::testing {

// docs/rules.md, sentence by sentence, on a plain array and with no thought for speed. The fast
// core is held against it.
class PlainGame {
 public:
  explicit PlainGame(const Rules& rules) : rules_(rules) {}

  Legality legality(Point point) const;
  void play(Point point);

  Position position() const;
  Outcome outcome() const { return outcome_; }

 private:
  enum Cell : uint8_t { kEmpty, kBlack, kWhite, kWall };
  using Row = std::array<int, 5>;  // The indices of a five's points.

  Cell at(Point point) const {
    return point.is_on_board(rules_.size) ? cells_[point.index()] : kWall;
  }
  static Cell other(Cell side) { return side == kBlack ? kWhite : kBlack; }
  std::vector<Point> all_points() const;
  std::vector<Point> captured_by(Point point, Cell side) const;
  std::set<Row> fives(Cell side) const;
  std::set<int> stones_at_stake(const Row& five, Cell side) const;
  bool is_perfect(const Row& five, Cell side) const;
  bool has_perfect(const std::set<Row>& some_fives, Cell side) const;
  bool is_three(Point stone, int direction, Cell side) const;
  bool is_double_three(Point stone, Cell side) const;
  bool is_banned(Point point) const;
  PlainGame after_stone(Point point) const;

  Rules rules_;
  std::array<Cell, kMaxPoints> cells_{};
  std::array<int, 3> pairs_{};  // By Cell.
  Cell mover_ = kBlack;
  int plies_ = 0;
  Outcome outcome_;
};

}  // namespace ninuki::testing
