#include "core/symmetry.h"

#include <algorithm>

#include "base/random.h"

namespace ninuki {
namespace {

constexpr auto kImageKeys = [] {
  std::array<std::array<uint64_t, kMaxPoints>, 2> keys{};
  Random random(8);
  for (auto& of_color : keys) std::ranges::generate(of_color, [&] { return random.next(); });
  return keys;
}();

}  // namespace

Position Symmetry::operator()(const Position& position) const {
  Position image{.stones = {}, .pairs = position.pairs, .to_move = position.to_move};
  for (const Color color : kColors) {
    for (const Point stone : position.stones[index_of(color)]) {
      image.stones[index_of(color)].insert((*this)(stone));
    }
  }
  return image;
}

Canonical canonical_form(const Position& position, int size) {
  std::array<uint64_t, kSymmetries> keys{};
  keys.fill(
      Random(2 + index_of(position.to_move), 16 * position.pairs[0] + position.pairs[1]).next());
  for (const Color color : kColors) {
    for (const Point stone : position.stones[index_of(color)]) {
      for (int number = 0; number < kSymmetries; ++number) {
        keys[number] ^= kImageKeys[index_of(color)][Symmetry(number, size)(stone).index()];
      }
    }
  }
  const auto number = static_cast<int>(std::ranges::min_element(keys) - keys.begin());
  return {.key = keys[number], .symmetry = {number, size}};
}

uint64_t canonical_hash(const Board& board) {
  return canonical_form(board.position(), board.rules().size).key;
}

SymmetricMoves::SymmetricMoves(const Board& board) {
  const Position position = board.position();
  for (int number = 0; number < kSymmetries; ++number) {
    const Symmetry symmetry(number, board.rules().size);
    if (symmetry(position) == position) symmetries_.push_back(symmetry);
  }
}

Point SymmetricMoves::representative(Point move) const {
  Point best = move;
  for (const Symmetry& symmetry : symmetries_) {
    const Point image = symmetry(move);
    if (outranks(image, best)) best = image;
  }
  return best;
}

PointSet SymmetricMoves::representatives(const PointSet& moves) const {
  PointSet points;
  for (const Point move : moves) points.insert(representative(move));
  return points;
}

}  // namespace ninuki
