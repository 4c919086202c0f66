#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/line.h"
#include "core/point.h"

namespace ninuki {

// Five stones in a row, or the whole row that they are part of.
struct Five {
  Point first;
  int direction = 0;
  int length = 5;

  Point stone(int i) const { return shifted(first, direction, i); }
};

// The stones on the board, kept as lines whose marks follow every change. It knows patterns, but
// not whose turn it is or who has won.
class Grid {
 public:
  Grid(int size, bool overline_wins);

  // Puts a stone on an empty point, or takes that colour's stone off.
  void toggle(Color color, Point point);

  // The points must be on the board.
  bool is_empty(Point point) const { return (row(point.y()).empty >> point.x() & 1) != 0; }
  bool has(Color color, Point point) const {
    return (row(point.y(), color).own >> point.x() & 1) != 0;
  }
  uint64_t hash() const { return hash_; }
  bool operator==(const Grid&) const = default;

  // A row with column x in bit x.
  Line::View row(int y, Color color = Color::kBlack) const {
    const auto [own, foe, empty] = lines_[y].view(color);
    return {own >> Line::kMargin, foe >> Line::kMargin, empty >> Line::kMargin};
  }
  // The line through a point, with that point in bit kHere.
  static constexpr int kHere = 8;
  Line::View around(Point point, int direction, Color color) const {
    const auto [own, foe, empty] = lines_[line_of(point, direction)].view(color);
    const int turn = bit_of(point, direction) - kHere;
    return {std::rotr(own, turn), std::rotr(foe, turn), std::rotr(empty, turn)};
  }
  // See Line::pattern.
  uint32_t pattern(Point point, int direction, Color color) const {
    return lines_[line_of(point, direction)].pattern(color, bit_of(point, direction));
  }

  // Whether `holds(point, direction)` is true of any of a colour's marks.
  template <class Predicate>
  bool any_of(Mark mark, Color color, const Predicate& holds) const {
    const int kind = static_cast<int>(mark);
    const auto& marked = marked_lines_[kind];
    if ((marked[0] | marked[1] | marked[2] | marked[3]) == 0) return false;
    for (int direction = 0; direction < kDirections; ++direction) {
      for (uint64_t lines = marked[direction]; lines != 0; lines &= lines - 1) {
        const int number = std::countr_zero(lines);
        uint32_t bits = Line::half(marks_[kFirstLine[direction] + number][kind], color);
        for (; bits != 0; bits &= bits - 1) {
          if (holds(point_on(direction, number, std::countr_zero(bits)), direction)) return true;
        }
      }
    }
    return false;
  }
  bool any(Mark mark, Color color) const {
    return any_of(mark, color, [](Point, int) { return true; });
  }
  PointSet points(Mark mark, Color color) const;
  bool is_marked(Mark mark, Color color, Point point, int direction) const {
    const uint64_t marks = marks_[line_of(point, direction)][static_cast<int>(mark)];
    return (marks & Line::bit_for(color, bit_of(point, direction))) != 0;
  }

  // The pairs that `color` would capture from a point: bit 2d along direction d, 2d + 1 against.
  uint8_t captures_from(Point point, Color color) const;
  // The pairs that a stone of `color` on this point would be part of, with a foe at both ends: the
  // same bits, for the side on which the partner lies.
  uint8_t brackets_at(Point point, Color color) const;
  // With the owner's stones that continue it at either end.
  Five whole_row(Five five, Color owner) const;
  // Whether the other side has an empty point from which to capture a stone of this five. One of
  // its stones may be still to be played, if that move would capture nothing.
  bool can_be_broken(Five five, Color owner) const;
  // In how many directions a stone of `color` on this point is, or would be, part of a three.
  int threes_through(Point point, Color color) const;

 private:
  static constexpr int kDiagonals = 2 * kMaxSize - 1;
  static constexpr std::array<int, kDirections + 1> kFirstLine = {
      0, kMaxSize, 2 * kMaxSize, 2 * kMaxSize + kDiagonals, 2 * kMaxSize + 2 * kDiagonals};
  static constexpr int kLines = kFirstLine.back();

  static constexpr int line_of(Point point, int direction) {
    const int x = point.x();
    const int y = point.y();
    return kFirstLine[direction] + std::array{y, x, x - y + kMaxSize - 1, x + y}[direction];
  }
  static constexpr int bit_of(Point point, int direction) {
    return Line::kMargin + (direction == 1 ? point.y() : point.x());
  }
  static constexpr Point point_on(int direction, int number, int bit) {
    const int along = bit - Line::kMargin;
    if (direction == 1) return {number, along};
    return {along, std::array{number, 0, along - number + kMaxSize - 1, number - along}[direction]};
  }

  // One direction's bits of captures_from.
  unsigned captures_along(Point point, int direction, Color color) const {
    const auto [own, foe, empty] = around(point, direction, color);
    const uint32_t along = (foe >> 1) & (foe >> 2) & (own >> 3);
    const uint32_t against = (foe << 1) & (foe << 2) & (own << 3);
    return ((along >> kHere & 1) | (against >> kHere & 1) << 1) << (2 * direction);
  }

  std::array<Line, kLines> lines_;
  std::array<std::array<uint64_t, kMarks>, kLines> marks_{};
  // For each Mark and direction, one bit a line: whether either colour has that mark on it.
  std::array<std::array<uint64_t, kDirections>, kMarks> marked_lines_{};
  uint64_t hash_ = 0;
  bool overline_wins_;
};

// Calls `visit(stone)` for the stones of each pair in a result of Grid::captures_from.
template <class Visit>
void for_each_captured(Point from, unsigned captures, const Visit& visit) {
  for (; captures != 0; captures &= captures - 1) {
    const int ray = std::countr_zero(captures);
    const int step = ray % 2 == 0 ? 1 : -1;
    visit(shifted(from, ray / 2, step));
    visit(shifted(from, ray / 2, 2 * step));
  }
}

// Calls `visit(stone)` for the stone and each of its partners in a result of Grid::brackets_at, if
// there are any.
template <class Visit>
void for_each_bracketed(Point stone, unsigned brackets, const Visit& visit) {
  if (brackets != 0) visit(stone);
  for (; brackets != 0; brackets &= brackets - 1) {
    const int ray = std::countr_zero(brackets);
    visit(shifted(stone, ray / 2, ray % 2 == 0 ? 1 : -1));
  }
}

}  // namespace ninuki
