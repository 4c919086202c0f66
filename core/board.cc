#include "core/board.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/random.h"

namespace ninuki {
namespace {

// Line::is_in_three for every empty point at once, leaving captures aside. A row is a word, so a
// step along a line is another row and a shift, and the compiler does several rows at a time.
class ThreePoints {
 public:
  static constexpr int kRows = kMaxSize + 1;  // A multiple of the vectors' width.
  std::array<uint32_t, kRows> twice{};        // A stone here would be in two threes or more.

  ThreePoints(const Grid& grid, Color color, int size) {
    for (int y = 0; y < size; ++y) {
      const Line::View row = grid.row(y, color);
      own_[kMargin + y] = row.own;
      empty_[kMargin + y] = row.empty;
    }
    add<1, 0>();
    add<0, 1>();
    add<1, 1>();
    add<1, -1>();
  }

 private:
  static constexpr int kMargin = 5;
  using Rows = std::array<uint32_t, kRows + 2 * kMargin>;

  template <int kDx, int kDy>
  void add() {
    const auto at = [](const Rows& rows, int y, int steps) {
      return std::rotr(rows[kMargin + y + steps * kDy], steps * kDx);
    };
    // The first points of the straight fours that lack two stones.
    Rows frames{};
    for (int y = 0; y < kRows; ++y) {
      const auto own = [&](int steps) { return at(own_, y, steps); };
      const auto empty = [&](int steps) { return at(empty_, y, steps); };
      const auto mixed = [&](int i) { return (own(i) & empty(i + 1)) | (empty(i) & own(i + 1)); };
      const uint32_t two = (mixed(0) & mixed(2)) | (own(0) & own(1) & empty(2) & empty(3)) |
                           (empty(0) & empty(1) & own(2) & own(3));
      frames[kMargin + y] = two & empty(-1) & empty(4) & ~own(-2) & ~own(5);
    }
    for (int y = 0; y < kRows; ++y) {
      const uint32_t points = at(empty_, y, 0) & (at(frames, y, 0) | at(frames, y, -1) |
                                                  at(frames, y, -2) | at(frames, y, -3));
      twice[y] |= once_[y] & points;
      once_[y] |= points;
    }
  }

  Rows own_{};
  Rows empty_{};
  std::array<uint32_t, kRows> once_{};
};

}  // namespace

Board::Board(const Rules& rules, const Position& position)
    : grid_(rules.size, rules.overline_wins),
      rules_(rules),
      pairs_(position.pairs),
      to_move_(position.to_move) {
  rules.check();
  for (const Color color : kColors) {
    for (const Point point : position.stones[index_of(color)]) {
      if (!point.is_on_board(rules.size) || !grid_.is_empty(point)) {
        throw UserError("a stone is off the board or on top of another");
      }
      grid_.toggle(color, point);
      ++stones_played_;
    }
    if (pairs(color) < 0 || pairs(color) >= rules.pairs_to_win) {
      throw UserError("a side's pairs must be from 0 to {}", rules.pairs_to_win - 1);
    }
    stones_played_ += 2 * pairs(color);
  }
  if (has_perfect_five(Color::kBlack) || has_perfect_five(Color::kWhite)) {
    throw UserError("the game is already won by a five; set up an earlier position");
  }
  if (!has_legal_move()) outcome_ = {Result::kDraw, Reason::kNoMove};
}

Position Board::position() const {
  Position position{.stones = {}, .pairs = pairs_, .to_move = to_move_};
  for (const Color color : kColors) {
    for (int y = 0; y < rules_.size; ++y) {
      for (uint32_t row = grid_.row(y, color).own; row != 0; row &= row - 1) {
        position.stones[index_of(color)].insert({std::countr_zero(row), y});
      }
    }
  }
  return position;
}

uint64_t Board::hash() const {
  return grid_.hash() ^ Random(index_of(to_move_), 16 * pairs_[0] + pairs_[1]).next();
}

Legality Board::legality(Point point) const {
  if (is_over()) return Legality::kGameOver;
  if (!point.is_on_board(rules_.size)) return Legality::kOffBoard;
  if (!grid_.is_empty(point)) return Legality::kOccupied;
  if (breaks_opening_rule(point)) return Legality::kOpening;
  if (rules_.bans_double_three(to_move_) && is_banned(point)) return Legality::kDoubleThree;
  return Legality::kLegal;
}

PointSet Board::legal_moves() const {
  PointSet points;
  if (is_over()) return points;
  for (int y = 0; y < rules_.size; ++y) {
    for (uint32_t row = grid_.row(y).empty; row != 0; row &= row - 1) {
      const Point point(std::countr_zero(row), y);
      if (!breaks_opening_rule(point)) points.insert(point);
    }
  }
  for (const Point point : forbidden_points()) points.erase(point);
  return points;
}

PointSet Board::forbidden_points() const {
  PointSet points;
  if (is_over() || !rules_.bans_double_three(to_move_)) return points;
  const ThreePoints threes(grid_, to_move_, rules_.size);
  const auto judge_point = [&](Point point) {
    if (legality(point) == Legality::kDoubleThree) points.insert(point);
    return false;
  };
  for (int y = 0; y < rules_.size; ++y) {
    for (uint32_t row = threes.twice[y]; row != 0; row &= row - 1) {
      judge_point({std::countr_zero(row), y});
    }
  }
  grid_.any_of(Mark::kCapturePoint, to_move_, [&](Point point, int) { return judge_point(point); });
  return points;
}

Board::Played Board::play(Point point) {
  const Color mover = to_move_;
  Played played;
  if (grid_.any(Mark::kFive, opponent(mover))) {
    StandingFives stood;
    grid_.any_of(Mark::kFive, opponent(mover), [&](Point first, int direction) {
      stood[direction].insert(first);
      return false;
    });
    played = place(point);
    outcome_ = judge(mover, &stood);
  } else {
    played = place(point);
    outcome_ = judge(mover, nullptr);
  }
  if (!is_over() && !has_legal_move()) outcome_ = {Result::kDraw, Reason::kNoMove};
  return played;
}

void Board::undo(Played played) {
  const Color foe = to_move_;
  to_move_ = opponent(foe);
  if (played.brackets != 0) toggle_bracketed(played, to_move_, -1);
  for_each_captured(played.point, played.captures, [&](Point stone) { grid_.toggle(foe, stone); });
  grid_.toggle(to_move_, played.point);
  pairs_[index_of(to_move_)] -= std::popcount(played.captures);
  --stones_played_;
  outcome_ = {};
}

bool Board::is_consistent() const {
  Grid fresh(rules_.size, rules_.overline_wins);
  const Position now = position();
  for (const Color color : kColors) {
    for (const Point stone : now.stones[index_of(color)]) fresh.toggle(color, stone);
  }
  const int stones = now.stones[0].size() + now.stones[1].size();
  return fresh == grid_ && stones_played_ == stones + 2 * (pairs_[0] + pairs_[1]);
}

bool Board::breaks_opening_rule(Point point) const {
  if (stones_played_ > 2 || to_move_ != Color::kBlack) return false;
  // From the nearest central point, of which an even board has four.
  const int last = rules_.size - 1;
  const int distance = std::max(std::abs(2 * point.x() - last), std::abs(2 * point.y() - last)) / 2;
  if (stones_played_ == 0) return distance != 0;
  return stones_played_ == 2 && rules_.second_stone_outside &&
         distance < rules_.least_second_distance();
}

bool Board::is_banned(Point point) const {
  const Color mover = to_move_;
  const Color foe = opponent(mover);
  // A capture can open a three along its own line, and along no other.
  if (grid_.threes_through(point, mover) + std::popcount(grid_.captures_from(point, mover)) < 2)
    return false;
  Board trial = *this;
  const Played played = trial.place(point);
  if (trial.grid_.threes_through(point, mover) < 2) return false;
  if (trial.pairs(mover) >= rules_.pairs_to_win || trial.has_perfect_five(mover)) return false;
  if (!grid_.any(Mark::kFive, foe) || trial.grid_.any(Mark::kFive, foe)) return true;
  trial.undo(played);

  // It breaks a five, which is allowed unless a move that is no double-three does that too.
  return grid_.any_of(Mark::kCapturePoint, mover, [&](Point other, int) {
    const Played other_played = trial.place(other);
    const bool serves =
        !trial.grid_.any(Mark::kFive, foe) && trial.grid_.threes_through(other, mover) < 2;
    trial.undo(other_played);
    return serves;
  });
}

bool Board::has_legal_move() const {
  // A corner is in no three, and only the very first move may not go there.
  if (grid_.is_empty({0, 0})) return true;
  for (int y = 0; y < rules_.size; ++y) {
    for (uint32_t row = grid_.row(y).empty; row != 0; row &= row - 1) {
      if (is_legal({std::countr_zero(row), y})) return true;
    }
  }
  return false;
}

bool Board::has_perfect_five(Color color) const {
  return grid_.any_of(Mark::kFive, color, [&](Point first, int direction) {
    return is_perfect({first, direction}, color);
  });
}

Board::Played Board::place(Point point) {
  const Color foe = opponent(to_move_);
  Played played{.point = point, .captures = grid_.captures_from(point, to_move_)};
  grid_.toggle(to_move_, point);
  for_each_captured(point, played.captures, [&](Point stone) { grid_.toggle(foe, stone); });
  pairs_[index_of(to_move_)] += std::popcount(played.captures);
  ++stones_played_;
  if (rules_.self_capture) [[unlikely]] {
    played.brackets = grid_.brackets_at(point, to_move_);
    if (played.brackets != 0) toggle_bracketed(played, to_move_, 1);
  }
  to_move_ = foe;
  return played;
}

// Takes the mover's bracketed pairs off, or with a `sign` of -1 puts them back.
void Board::toggle_bracketed(Played played, Color mover, int sign) {
  for_each_bracketed(played.point, played.brackets,
                     [&](Point stone) { grid_.toggle(mover, stone); });
  const int lost = std::popcount(played.brackets);
  pairs_[index_of(opponent(mover))] += sign * lost;
  stones_played_ += sign * (lost - 1);  // The pairs share the new stone.
}

// All but the last line of "After each move" in docs/rules.md.
Outcome Board::judge(Color mover, const StandingFives* stood) const {
  const Color foe = opponent(mover);
  bool five_still_stands = false;
  bool cut_to_perfect_five = false;
  grid_.any_of(Mark::kFive, foe, [&](Point first, int direction) {
    if (stood != nullptr && (*stood)[direction].contains(first)) {
      five_still_stands = true;
    } else if (is_perfect({first, direction}, foe)) {
      cut_to_perfect_five = true;
    }
    return false;
  });
  if (pairs(mover) >= rules_.pairs_to_win && !(five_still_stands && rules_.boat_ending)) {
    if (cut_to_perfect_five) return {Result::kDraw, Reason::kFiveAndCaptures};
    return {win_for(mover), Reason::kCaptures};
  }
  if (pairs(foe) >= rules_.pairs_to_win) return {win_for(foe), Reason::kCaptures};
  if (five_still_stands) return {win_for(foe), Reason::kFive};
  if (has_perfect_five(mover)) return {win_for(mover), Reason::kFive};
  if (cut_to_perfect_five) return {win_for(foe), Reason::kFive};
  return {};
}

}  // namespace ninuki
