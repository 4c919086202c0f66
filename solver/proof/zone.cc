#include "solver/proof/zone.h"

#include <algorithm>

namespace ninuki {
namespace {

constexpr int kHere = Grid::kHere;

// Adds the points whose bits are set in a mask over Grid::around.
void insert_around(PointSet& points, Point centre, int direction, uint32_t mask) {
  for (; mask != 0; mask &= mask - 1) {
    points.insert(shifted(centre, direction, std::countr_zero(mask) - kHere));
  }
}

template <class Visit>
void for_each_stone(const Board& board, Color color, const Visit& visit) {
  for (int y = 0; y < board.rules().size; ++y) {
    for (uint32_t row = board.grid().row(y, color).own; row != 0; row &= row - 1) {
      visit(Point(std::countr_zero(row), y));
    }
  }
}

// The ends of the pairs with this stone in them, where both ends are empty. With one end taken the
// other is a capture, which is never answered in bulk.
void insert_flanks(PointSet& points, const Grid& grid, Point stone, Color owner) {
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = grid.around(stone, direction, owner);
    const uint32_t pairs = own & (own >> 1) & (empty << 1) & (empty >> 2) & (3U << (kHere - 1));
    insert_around(points, stone, direction, (pairs >> 1) | (pairs << 2));
  }
}

}  // namespace

void insert_open_flanks(PointSet& points, const Board& board, Color owner) {
  for_each_stone(board, owner,
                 [&](Point stone) { insert_flanks(points, board.grid(), stone, owner); });
}

void Zone::add_after_defence(const Board& board, Color winner, int passes) {
  if (passes == 0) return;
  add_rows_of(board, opponent(winner), passes);
  if (board.is_over()) add_flanks_of_fives(board, winner);
}

void Zone::add_attack(const Board& board, Point move, int passes) {
  if (passes == 0) return;
  levels_[0].insert(move);
  // Stray stones that the move would capture.
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = board.grid().around(move, direction, board.to_move());
    for (const int side : {1, -1}) {
      const uint32_t between = 1U << (kHere + side) | 1U << (kHere + 2 * side);
      if ((own >> (kHere + 3 * side) & 1) == 0 || (own & between) != 0) continue;
      const uint32_t gaps = empty & between;
      if (gaps != 0) insert_around(levels_[std::popcount(gaps) - 1], move, direction, gaps);
    }
  }
}

void Zone::add_after_attack(const Board& board, bool has_captured, int passes) {
  if (passes == 0) return;
  const Color winner = opponent(board.to_move());
  // A capture can cut an overline down to a five.
  if (has_captured) add_rows_of(board, board.to_move(), passes);
  if (board.is_over()) return add_flanks_of_fives(board, winner);
  // A stray stone at one end of a pair would let the defender capture it.
  insert_open_flanks(levels_[0], board, winner);
  // The game is drawn if the defender has no move. No point of the edge is ever a double-three.
  const int free_edge = std::popcount(board.grid().row(0).empty) +
                        std::popcount(board.grid().row(board.rules().size - 1).empty);
  if (free_edge <= passes) add_everything();
}

void Zone::add(const Zone& later, int passes) {
  for (int level = 0; level < std::min(passes, kLevels); ++level) {
    levels_[level] |= later.levels_[level];
  }
  everything_from_ = std::min(everything_from_, later.everything_from_);
}

void Zone::add_passed(const Zone& later, int passes) {
  add(later, std::min(passes, 1));
  for (int level = 0; level < std::min(passes, kLevels - 1); ++level) {
    levels_[level] |= later.levels_[level + 1];
  }
  everything_from_ = std::min(everything_from_, std::max(0, later.everything_from_ - 1));
}

// Where stray stones would complete a five of the defender's.
void Zone::add_rows_of(const Board& board, Color defender, int passes) {
  const Grid& grid = board.grid();
  if (grid.any(Mark::kFive, defender)) add_everything();
  levels_[0] |= grid.points(Mark::kFivePoint, defender);
  if (passes >= 2) levels_[1] |= grid.points(Mark::kFourPoint, defender);
  if (passes < 3) return;
  for_each_stone(board, defender, [&](Point stone) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const auto [own, foe, empty] = grid.around(stone, direction, defender);
      std::array<uint32_t, kLevels + 1> by_gaps{};
      for (uint32_t five = 31U << (kHere - 4); five <= 31U << kHere; five <<= 1) {
        if (((own | empty) & five) == five) by_gaps[std::popcount(empty & five)] |= empty & five;
      }
      for (int gaps = 3; gaps <= std::min(passes, kLevels); ++gaps) {
        insert_around(levels_[gaps - 1], stone, direction, by_gaps[gaps]);
      }
    }
  });
}

// Where a stray stone would leave the winning five open to capture.
void Zone::add_flanks_of_fives(const Board& board, Color winner) {
  if (!board.rules().breakable_five) return;
  board.grid().any_of(Mark::kFive, winner, [&](Point first, int direction) {
    const Five row = board.stones_at_stake({first, direction}, winner);
    for (int i = 0; i < row.length; ++i) {
      insert_flanks(levels_[0], board.grid(), row.stone(i), winner);
    }
    return false;
  });
}

}  // namespace ninuki
