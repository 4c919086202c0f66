#include "python/observation.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace ninuki::python {
namespace {

// Bit i of the index, in byte i.
constexpr auto kBytesOfBits = [] {
  std::array<uint64_t, 256> table{};
  for (uint64_t bits = 0; bits < table.size(); ++bits) {
    for (int i = 0; i < 8; ++i) table[bits] |= (bits >> i & 1) << (8 * i);
  }
  return table;
}();

// A byte for each point. Each row is written 24 bytes wide, and the next overwrites the surplus.
void write_plane(const Board& board, uint32_t Line::View::* part, void* plane) {
  const auto size = static_cast<size_t>(board.rules().size);
  std::array<char, kMaxPoints + 24> bytes;  // NOLINT(*-member-init): only what is written is read.
  for (size_t y = 0; y < size; ++y) {
    const uint32_t bits = board.grid().row(static_cast<int>(y), board.to_move()).*part;
    for (size_t byte = 0; byte < 3; ++byte) {
      std::memcpy(&bytes[y * size + 8 * byte], &kBytesOfBits[bits >> (8 * byte) & 255], 8);
    }
  }
  std::memcpy(plane, bytes.data(), size * size);
}

}  // namespace

int random_action(const Board& board, Random& random) {
  const int size = board.rules().size;
  // Nearly every point is legal, unless the game is very young or very old.
  for (int tries = 0; tries < 4; ++tries) {
    const int action = random.below(size * size);
    if (board.is_legal(point_of(action, size))) return action;
  }
  const PointSet legal = board.legal_moves();
  auto move = legal.begin();
  for (int skip = random.below(legal.size()); skip > 0; --skip) ++move;
  return action_of(*move, size);
}

void write_observation(const Board& board, std::span<int8_t> planes) {
  const size_t points = planes.size() / kPlanes;
  const Color mover = board.to_move();
  write_plane(board, &Line::View::own, planes.data());
  write_plane(board, &Line::View::foe, &planes[points]);
  std::memset(&planes[2 * points], static_cast<int>(mover == Color::kBlack), points);
  std::memset(&planes[3 * points], board.pairs(mover), points);
  std::memset(&planes[4 * points], board.pairs(opponent(mover)), points);
}

void write_legal_mask(const Board& board, std::span<bool> mask) {
  const int size = board.rules().size;
  // The opening rules end with Black's second stone.
  if (board.is_over() || board.stones_played() <= 2) {
    std::ranges::fill(mask, false);
    for (const Point point : board.legal_moves()) mask[action_of(point, size)] = true;
    return;
  }
  write_plane(board, &Line::View::empty, mask.data());
  for (const Point point : board.forbidden_points()) mask[action_of(point, size)] = false;
}

}  // namespace ninuki::python
