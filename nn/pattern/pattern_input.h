#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/board.h"
#include "nn/model/shape.h"

namespace ninuki {

// The nine-point lines that can occur, with mirror images counted once.
inline constexpr int kPatterns = 3 * 121 * 122 / 2;
// A pattern has one row of features for rows and columns, and one for diagonals.
inline constexpr int kTableRows = 2 * kPatterns;
// Colour to move, each side's pairs to go, and whether the margin is wide.
inline constexpr int kContexts = 2 * kMaxPairsToWin * kMaxPairsToWin * 2;

// A position as the line-pattern network takes it. Only the points near a stone are computed,
// which is most of its speed.
struct PatternInput {
  static constexpr int kBorder = std::max(kMaxDilation, kReach);
  static constexpr int kStride = kMaxSize + 2 * kBorder;

  // From a cell to the next along each line, in the order of `table_rows`.
  static constexpr std::array<ptrdiff_t, kDirections> kCellSteps = {1, kStride, kStride + 1,
                                                                    1 - kStride};

  int context = 0;
  int count = 0;  // Of near points. The next four arrays have an entry for each.
  std::array<Point, kMaxPoints> points;
  std::array<bool, kMaxPoints> is_empty{};
  std::array<uint16_t, kMaxPoints> cells{};  // Into `slots`.
  std::array<std::array<uint16_t, kDirections>, kMaxPoints> table_rows{};
  // The board with a border: one more than a near point's number, and 0 elsewhere. Activations
  // are stored by slot, with zeros in slot 0.
  std::array<uint16_t, size_t{kStride} * kStride> slots{};

  void encode(const Board& board, Architecture architecture);

  // The slot under a tap of the 3x3 kernel around near point `i`. Taps go row by row from the lower
  // left, `dilation` points apart.
  size_t slot_under(size_t i, size_t tap, ptrdiff_t dilation) const {
    const auto row = static_cast<ptrdiff_t>(tap / 3) - 1;
    const auto column = static_cast<ptrdiff_t>(tap % 3) - 1;
    return (&slots[cells[i]])[(row * kStride + column) * dilation];
  }
  // The slot so many points from near point `i` along a line, forwards or back.
  size_t slot_along(size_t i, size_t direction, ptrdiff_t distance) const {
    return (&slots[cells[i]])[kCellSteps[direction] * distance];
  }
};

// Which of its kPatternInputs are 1 for a pattern, or for its mirror image.
std::array<int, 9> pattern_inputs(int pattern, bool mirrored);

// Below kContexts.
int context_of(const Board& board);
std::array<float, kContextInputs> context_inputs(int context);

}  // namespace ninuki
