#include "core/symmetry.h"

#include <algorithm>

namespace ninuki {

Position Symmetry::operator()(const Position& position) const {
  Position image{.stones = {}, .pairs = position.pairs, .to_move = position.to_move};
  for (const Color color : kColors) {
    for (const Point stone : position.stones[index_of(color)]) {
      image.stones[index_of(color)].insert((*this)(stone));
    }
  }
  return image;
}

uint64_t canonical_hash(const Board& board) {
  const Position position = board.position();
  uint64_t least = board.hash();
  for (int number = 1; number < kSymmetries; ++number) {
    const Symmetry symmetry(number, board.rules().size);
    least = std::min(least, Board(board.rules(), symmetry(position)).hash());
  }
  return least;
}

}  // namespace ninuki
