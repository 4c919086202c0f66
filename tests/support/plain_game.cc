#include "tests/support/plain_game.h"

#include <algorithm>
#include <cstdlib>

namespace ninuki::testing {

std::vector<Point> PlainGame::all_points() const {
  std::vector<Point> points;
  for (int y = 0; y < rules_.size; ++y) {
    for (int x = 0; x < rules_.size; ++x) points.emplace_back(x, y);
  }
  return points;
}

std::vector<Point> PlainGame::captured_by(Point point, Cell side) const {
  std::vector<Point> stones;
  for (int direction = 0; direction < kDirections; ++direction) {
    for (const int step : {1, -1}) {
      const auto along = [&](int k) { return shifted(point, direction, k * step); };
      if (at(along(1)) == other(side) && at(along(2)) == other(side) && at(along(3)) == side) {
        stones.insert(stones.end(), {along(1), along(2)});
      }
    }
  }
  return stones;
}

std::set<PlainGame::Row> PlainGame::fives(Cell side) const {
  std::set<Row> found;
  for (const Point first : all_points()) {
    for (int direction = 0; direction < kDirections && at(first) == side; ++direction) {
      Row row{};
      int length = 0;
      for (; length < 5 && at(shifted(first, direction, length)) == side; ++length) {
        row[length] = shifted(first, direction, length).index();
      }
      const bool is_longer =
          at(shifted(first, direction, -1)) == side || at(shifted(first, direction, 5)) == side;
      if (length == 5 && (rules_.overline_wins || !is_longer)) found.insert(row);
    }
  }
  return found;
}

std::set<int> PlainGame::stones_at_stake(const Row& five, Cell side) const {
  std::set<int> stones(five.begin(), five.end());
  const Point first = Point::from_index(five[0]);
  const Point second = Point::from_index(five[1]);
  for (const int step : {1, -1}) {
    const int dx = step * (second.x() - first.x());
    const int dy = step * (second.y() - first.y());
    for (Point on = first; rules_.boat_ending && at(on) == side; on = {on.x() + dx, on.y() + dy}) {
      stones.insert(on.index());
    }
  }
  return stones;
}

bool PlainGame::is_perfect(const Row& five, Cell side) const {
  if (!rules_.breakable_five) return true;
  const std::set<int> at_stake = stones_at_stake(five, side);
  for (const Point point : all_points()) {
    if (at(point) != kEmpty) continue;
    for (const Point stone : captured_by(point, other(side))) {
      if (at_stake.contains(stone.index())) return false;
    }
  }
  return true;
}

bool PlainGame::has_perfect(const std::set<Row>& some_fives, Cell side) const {
  return std::ranges::any_of(some_fives, [&](const Row& five) { return is_perfect(five, side); });
}

bool PlainGame::is_three(Point stone, int direction, Cell side) const {
  for (int start = -3; start <= 0; ++start) {
    const auto cell = [&](int k) { return at(shifted(stone, direction, start + k)); };
    const std::array four = {cell(0), cell(1), cell(2), cell(3)};
    if (std::ranges::count(four, side) == 3 && std::ranges::count(four, kEmpty) == 1 &&
        cell(-1) == kEmpty && cell(4) == kEmpty && cell(-2) != side && cell(5) != side) {
      return true;
    }
  }
  return false;
}

bool PlainGame::is_double_three(Point stone, Cell side) const {
  int threes = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    threes += static_cast<int>(is_three(stone, direction, side));
  }
  return threes >= 2;
}

PlainGame PlainGame::after_stone(Point point) const {
  PlainGame next = *this;
  next.cells_[point.index()] = mover_;
  const std::vector<Point> stones = captured_by(point, mover_);
  for (const Point stone : stones) next.cells_[stone.index()] = kEmpty;
  next.pairs_[mover_] += static_cast<int>(stones.size() / 2);
  std::vector<Point> lost;
  for (int direction = 0; direction < kDirections && rules_.self_capture; ++direction) {
    for (const int step : {1, -1}) {
      const auto cell = [&](int k) { return next.at(shifted(point, direction, k * step)); };
      if (cell(-1) != other(mover_) || cell(1) != mover_ || cell(2) != other(mover_)) continue;
      lost.insert(lost.end(), {point, shifted(point, direction, step)});
      ++next.pairs_[other(mover_)];
    }
  }
  for (const Point stone : lost) next.cells_[stone.index()] = kEmpty;
  next.mover_ = other(mover_);
  ++next.plies_;
  return next;
}

bool PlainGame::is_banned(Point point) const {
  const PlainGame next = after_stone(point);
  const Cell foe = other(mover_);
  if (!next.is_double_three(point, mover_)) return false;
  if (next.pairs_[mover_] >= rules_.pairs_to_win) return false;
  if (next.has_perfect(next.fives(mover_), mover_)) return false;
  if (fives(foe).empty() || !next.fives(foe).empty()) return true;
  return std::ranges::any_of(all_points(), [&](Point alternative) {
    if (at(alternative) != kEmpty) return false;
    const PlainGame instead = after_stone(alternative);
    return instead.fives(foe).empty() && !instead.is_double_three(alternative, mover_);
  });
}

Legality PlainGame::legality(Point point) const {
  if (outcome_.result != Result::kOngoing) return Legality::kGameOver;
  if (at(point) == kWall) return Legality::kOffBoard;
  if (at(point) != kEmpty) return Legality::kOccupied;
  const auto is_within = [&](int reach) {
    const int low = (rules_.size - 1) / 2 - reach;
    const int high = rules_.size / 2 + reach;
    return point.x() >= low && point.x() <= high && point.y() >= low && point.y() <= high;
  };
  if (plies_ == 0 && !is_within(0)) return Legality::kOpening;
  const int square = rules_.second_stone_distance == 0 ? 2 : rules_.second_stone_distance - 1;
  if (plies_ == 2 && rules_.second_stone_outside && is_within(square)) return Legality::kOpening;
  const bool ban_applies = rules_.double_three_ban == Ban::kBoth ||
                           (rules_.double_three_ban == Ban::kBlack && mover_ == kBlack);
  return ban_applies && is_banned(point) ? Legality::kDoubleThree : Legality::kLegal;
}

void PlainGame::play(Point point) {
  const Cell p = mover_;
  const Cell q = other(p);
  const std::set<Row> stood = fives(q);
  *this = after_stone(point);
  std::set<Row> cut_down = fives(q);
  const bool still_stands =
      std::erase_if(cut_down, [&](const Row& five) { return stood.contains(five); }) > 0;
  const bool cut_to_perfect = has_perfect(cut_down, q);
  const auto win = [](Cell side) { return side == kBlack ? Result::kBlack : Result::kWhite; };
  const bool p_has_perfect = has_perfect(fives(p), p);

  if (rules_.boat_ending && still_stands) {
    outcome_ = {win(q), Reason::kFive};
  } else if (pairs_[p] >= rules_.pairs_to_win) {
    outcome_ = cut_to_perfect ? Outcome{Result::kDraw, Reason::kFiveAndCaptures}
                              : Outcome{win(p), Reason::kCaptures};
  } else if (pairs_[q] >= rules_.pairs_to_win) {
    outcome_ = {win(q), Reason::kCaptures};
  } else if (still_stands || p_has_perfect || cut_to_perfect) {
    outcome_ = {win(!still_stands && p_has_perfect ? p : q), Reason::kFive};
  } else if (std::ranges::none_of(all_points(),
                                  [&](Point move) { return legality(move) == Legality::kLegal; })) {
    outcome_ = {Result::kDraw, Reason::kNoMove};
  }
}

Position PlainGame::position() const {
  Position position{.pairs = {pairs_[kBlack], pairs_[kWhite]},
                    .to_move = mover_ == kBlack ? Color::kBlack : Color::kWhite};
  for (const Point point : all_points()) {
    if (at(point) != kEmpty) position.stones[at(point) == kBlack ? 0 : 1].insert(point);
  }
  return position;
}

}  // namespace ninuki::testing
