#include "core/grid.h"

#include <cstring>

#include "base/random.h"

namespace ninuki {
namespace {

constexpr auto kStoneKeys = [] {
  std::array<std::array<uint64_t, kMaxPoints>, 2> keys{};
  Random random(1);
  for (auto& of_color : keys) {
    for (uint64_t& key : of_color) key = random.next();
  }
  return keys;
}();

}  // namespace

Grid::Grid(int size, bool overline_wins) : overline_wins_(overline_wins) {
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      for (int direction = 0; direction < kDirections; ++direction) {
        lines_[line_of({x, y}, direction)].open(bit_of({x, y}, direction));
      }
    }
  }
}

void Grid::toggle(Color color, Point point) {
  hash_ ^= kStoneKeys[index_of(color)][point.index()];
#pragma GCC unroll 2
  for (int direction = 0; direction < kDirections; direction += 2) {
    const int first = line_of(point, direction);
    const int second = line_of(point, direction + 1);
    lines_[first].toggle(color, bit_of(point, direction));
    lines_[second].toggle(color, bit_of(point, direction + 1));
    const auto marks =
        Line::marks(Line::Two{lines_[first].bits(), lines_[second].bits()}, overline_wins_);
    const Line::Two line_bits = {uint64_t{1} << (first - kFirstLine[direction]),
                                 uint64_t{1} << (second - kFirstLine[direction + 1])};
#pragma GCC unroll 4
    for (int kind = 0; kind < kMarks; ++kind) {
      marks_[first][kind] = marks[kind][0];
      marks_[second][kind] = marks[kind][1];
      Line::Two marked;
      std::memcpy(&marked, &marked_lines_[kind][direction], sizeof marked);
      marked = (marked | line_bits) ^ (line_bits & std::bit_cast<Line::Two>(marks[kind] == 0));
      std::memcpy(&marked_lines_[kind][direction], &marked, sizeof marked);
    }
  }
}

PointSet Grid::points(Mark mark, Color color) const {
  PointSet points;
  any_of(mark, color, [&](Point point, int) {
    points.insert(point);
    return false;
  });
  return points;
}

uint8_t Grid::captures_from(Point point, Color color) const {
  unsigned captures = 0;
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    if (is_marked(Mark::kCapturePoint, color, point, direction)) {
      captures |= captures_along(point, direction, color);
    }
  }
  return static_cast<uint8_t>(captures);
}

uint8_t Grid::brackets_at(Point point, Color color) const {
  unsigned brackets = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = around(point, direction, color);
    const uint32_t along = (foe << 1) & (own >> 1) & (foe >> 2);
    const uint32_t against = (foe >> 1) & (own << 1) & (foe << 2);
    brackets |= ((along >> kHere & 1) | (against >> kHere & 1) << 1) << (2 * direction);
  }
  return static_cast<uint8_t>(brackets);
}

Five Grid::whole_row(Five five, Color owner) const {
  const uint32_t own = lines_[line_of(five.first, five.direction)].view(owner).own;
  const int first = bit_of(five.first, five.direction);
  const int before = std::countl_one(own << (32 - first));
  const int after = std::countr_one(own >> (first + five.length));
  return {shifted(five.first, five.direction, -before), five.direction,
          before + five.length + after};
}

bool Grid::can_be_broken(Five five, Color owner) const {
  const int line = line_of(five.first, five.direction);
  const int first = bit_of(five.first, five.direction);
  const uint32_t row = ((1U << five.length) - 1) << first;
  // The marks know nothing yet of a stone that is still to be played.
  for (uint32_t gaps = row & lines_[line].view(owner).empty; gaps != 0; gaps &= gaps - 1) {
    const Point stone = five.stone(std::countr_zero(gaps) - first);
    uint32_t pairs = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      if (direction == five.direction) continue;
      const auto [others, foe, empty] = around(stone, direction, owner);
      const uint32_t own = others | 1U << kHere;
      pairs |= own & (own >> 1) & (((foe << 1) & (empty >> 2)) | ((empty << 1) & (foe >> 2)));
    }
    if ((pairs & 3U << (kHere - 1)) != 0) return true;
  }
  return any_of(Mark::kCapturePoint, opponent(owner), [&](Point from, int direction) {
    if (direction == five.direction) return false;
    bool is_hit = false;
    for_each_captured(from, captures_along(from, direction, opponent(owner)), [&](Point stone) {
      is_hit |=
          line_of(stone, five.direction) == line && (row >> bit_of(stone, five.direction) & 1) != 0;
    });
    return is_hit;
  });
}

int Grid::threes_through(Point point, Color color) const {
  constexpr uint32_t kStone = 1U << kHere;
  constexpr uint32_t kWithinThree = 0b1110111U << (kHere - 3);
  int threes = 0;
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = around(point, direction, color);
    if (std::popcount(own & kWithinThree) < 2) continue;
    threes += static_cast<int>(Line::is_in_three({own | kStone, foe, empty & ~kStone}, kHere));
  }
  return threes;
}

}  // namespace ninuki
