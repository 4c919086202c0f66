#include "nn/pattern/pattern_input.h"

#include <vector>

namespace ninuki {
namespace {

// Near points are those within two of a stone, which takes in every five, four and capture.
// Openings spread further, so up to this many stones played the margin is wider.
constexpr int kLastWideTurn = 7;

// 0 empty, 1 own, 2 foe, 3 wall.
int cell_of(uint32_t code, int at) {
  return static_cast<int>((code >> at & 1) | (code >> (at + 9) & 1) << 1);
}

uint32_t mirror_image(uint32_t code) {
  uint32_t image = 0;
  for (int at = 0; at < 9; ++at) image |= (code >> at & 0x201) << (8 - at);
  return image;
}

// A line's middle is on the board, and beyond a wall there is only wall.
bool can_occur(uint32_t code) {
  const uint32_t walls = code & code >> 9;
  const uint32_t below = walls & 0xF;
  const uint32_t above = (~walls >> 5) & 0xF;
  return (walls & 0x10) == 0 && (below & (below + 1)) == 0 && (above & (above + 1)) == 0;
}

// Numbers the results of Grid::pattern.
struct PatternIndex {
  std::vector<uint16_t> first_row_of_code = std::vector<uint16_t>(1 << 18);
  std::vector<uint32_t> code_of_pattern;

  PatternIndex() {
    for (uint32_t code = 0; code < first_row_of_code.size(); ++code) {
      if (!can_occur(code) || mirror_image(code) < code) continue;
      const auto row = static_cast<uint16_t>(2 * code_of_pattern.size());
      first_row_of_code[code] = first_row_of_code[mirror_image(code)] = row;
      code_of_pattern.push_back(code);
    }
  }
};

const PatternIndex& pattern_index() {
  static const PatternIndex index;
  return index;
}

// A mask for each row.
std::array<uint32_t, kMaxSize> near_points(const Board& board, int wide_margin) {
  const int size = board.rules().size;
  const int margin = board.stones_played() <= kLastWideTurn ? wide_margin : 2;
  std::array<uint32_t, kMaxSize> near{};
  bool has_stones = false;
  const auto surround = [&](uint32_t stones, int y) {
    for (int i = 0; i < margin; ++i) stones |= stones << 1 | stones >> 1;
    for (int row = std::max(0, y - margin); row <= std::min(size - 1, y + margin); ++row) {
      near[row] |= stones & ((1U << size) - 1);
    }
  };
  for (int y = 0; y < size; ++y) {
    const Line::View row = board.grid().row(y);
    if ((row.own | row.foe) == 0) continue;
    surround(row.own | row.foe, y);
    has_stones = true;
  }
  if (!has_stones) surround(1U << (size / 2), size / 2);
  return near;
}

}  // namespace

void PatternInput::encode(const Board& board, Architecture architecture) {
  const uint16_t* first_row = pattern_index().first_row_of_code.data();
  const Grid& grid = board.grid();
  const Color mover = board.to_move();
  const std::array<uint32_t, kMaxSize> near =
      near_points(board, architecture == Architecture::kGated ? 4 : 3);
  context = context_of(board);
  slots.fill(0);
  int i = 0;
  for (int y = 0; y < kMaxSize; ++y) {
    const uint32_t empty = grid.row(y).empty;
    for (uint32_t row = near[y]; row != 0; row &= row - 1, ++i) {
      const Point point(std::countr_zero(row), y);
      points[i] = point;
      is_empty[i] = (empty >> point.x() & 1) != 0;
      cells[i] = static_cast<uint16_t>((y + kBorder) * kStride + point.x() + kBorder);
      slots[cells[i]] = static_cast<uint16_t>(i + 1);
#pragma GCC unroll 4
      for (int direction = 0; direction < kDirections; ++direction) {
        table_rows[i][direction] = first_row[grid.pattern(point, direction, mover)] + direction / 2;
      }
    }
  }
  count = i;
}

std::array<int, 9> pattern_inputs(int pattern, bool mirrored) {
  const uint32_t code = pattern_index().code_of_pattern[pattern];
  std::array<int, 9> inputs{};
  for (int at = 0; at < 9; ++at) inputs[at] = 4 * at + cell_of(code, mirrored ? 8 - at : at);
  return inputs;
}

int context_of(const Board& board) {
  const auto to_go = [&](Color color) {
    return board.rules().pairs_to_win - 1 - board.pairs(color);
  };
  const Color mover = board.to_move();
  const int pairs = to_go(mover) * kMaxPairsToWin + to_go(opponent(mover));
  return 4 * pairs + 2 * index_of(mover) + static_cast<int>(board.stones_played() <= kLastWideTurn);
}

std::array<float, kContextInputs> context_inputs(int context) {
  const int pairs = context / 4;
  std::array<float, kContextInputs> inputs{};
  inputs[context / 2 % 2] = 1;
  inputs[2 + pairs / kMaxPairsToWin] = 1;
  inputs[2 + kMaxPairsToWin + pairs % kMaxPairsToWin] = 1;
  inputs.back() = static_cast<float>(context % 2);
  return inputs;
}

}  // namespace ninuki
