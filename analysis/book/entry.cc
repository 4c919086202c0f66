#include "analysis/book/entry.h"

#include <algorithm>
#include <cmath>

#include "base/bytes.h"

namespace ninuki {
namespace {

// Near an even game, a move that gives up 0.1 of value costs as much as one and a half more
// moves.
constexpr float kLossWeight = 15;
constexpr float kSurpriseWeight = 0.3F;
constexpr float kLeastPrior = 0.002F;

// Stretches the ends, so that moves are still told apart where one side is far ahead.
float stretched(float value) { return std::atanh(0.98F * value); }

Point read_point(ByteReader& reader, int size) {
  const Point point = Point::from_index(reader.varint(kMaxPoints - 1));
  if (!point.is_on_board(size)) throw UserError("a point is off the board");
  return point;
}

float read_number(ByteReader& reader, float least, float most) {
  constexpr float kRounding = 1e-3F;
  const auto number = reader.fixed<float>();
  if (number >= least - kRounding && number <= most + kRounding) return number;
  throw UserError("a number is out of its range");
}

Proof read_proof(ByteReader& reader) { return Proof::from_rank(reader.fixed<int16_t>()); }

}  // namespace

Proof Entry::proof() const {
  const Proof best = moves.front().proof;
  if (best.is_win()) return best;
  const auto is_known = [](const BookMove& move) { return move.proof.is_known(); };
  if (!unlisted.is_known() || !std::ranges::all_of(moves, is_known)) return {};
  return best.rank() > unlisted.rank() ? best : unlisted;
}

void Entry::sort_moves() {
  std::ranges::stable_sort(moves, std::greater(), [](const BookMove& move) {
    return std::tuple(move.proof.is_draw() ? 0 : move.proof.rank(), move.value, move.standing,
                      move.visits);
  });
}

float Entry::cost_of(const BookMove& move) const {
  // Lines that are all but decided are worth less depth.
  const float step = 1 + 3 * std::pow(move.value, 4.0F);
  return step + kLossWeight * (stretched(value()) - stretched(move.value)) -
         kSurpriseWeight * std::log(std::max(move.prior, kLeastPrior));
}

const BookMove* Entry::best_outside() const {
  const auto found = std::ranges::find_if(
      moves, [](const BookMove& move) { return !move.is_followed() && !move.proof.is_known(); });
  return found == moves.end() ? nullptr : &*found;
}

float Entry::own_cost() const {
  if (proof().is_known()) return kNever;
  if (const BookMove* move = best_outside()) return cost_of(*move);
  return unlisted.is_known() ? kNever : 0;  // Its value cannot be trusted until it has one.
}

float Entry::cost() const {
  if (proof().is_known()) return kNever;
  float least = own_cost();
  for (const BookMove& move : moves) {
    if (move.is_followed()) least = std::min(least, cost_of(move) + move.cost_beyond);
  }
  return least;
}

std::string Entry::encode() const {
  ByteWriter writer;
  writer.varint(index_of(position.to_move));
  for (const Color color : kColors) {
    writer.varint(position.pairs[index_of(color)]);
    writer.varint(position.stones[index_of(color)].size());
    for (const Point stone : position.stones[index_of(color)]) writer.varint(stone.index());
  }
  writer.fixed(unlisted.rank());
  writer.varint(moves.size());
  for (const BookMove& move : moves) {
    writer.varint(move.move.index());
    writer.varint(static_cast<int>(move.standing));
    writer.varint(move.visits);
    writer.fixed(move.prior);
    writer.fixed(move.value);
    writer.fixed(move.proof.rank());
    if (move.is_followed()) writer.fixed(move.cost_beyond);
  }
  if (length != 0) writer.varint(length);
  return writer.bytes();
}

Entry Entry::decode(std::string_view bytes, int size) {
  ByteReader reader(bytes);
  Entry entry;
  entry.position.to_move = static_cast<Color>(reader.varint(1));
  for (const Color color : kColors) {
    entry.position.pairs[index_of(color)] = reader.varint(kMaxPairsToWin - 1);
    for (int left = reader.varint(kMaxPoints); left > 0; --left) {
      entry.position.stones[index_of(color)].insert(read_point(reader, size));
    }
  }
  entry.unlisted = read_proof(reader);
  entry.moves.resize(reader.varint(kMaxPoints));
  for (BookMove& move : entry.moves) {
    move.move = read_point(reader, size);
    move.standing = static_cast<BookMove::Standing>(reader.varint(2));
    move.visits = reader.varint(std::numeric_limits<int>::max());
    move.prior = read_number(reader, 0, 1);
    move.value = read_number(reader, -1, 1);
    move.proof = read_proof(reader);
    if (move.is_followed()) move.cost_beyond = read_number(reader, -kNever, kNever);
  }
  if (!reader.rest().empty()) entry.length = reader.varint(kMaxMoves);
  if (entry.moves.empty() || !reader.rest().empty()) throw UserError("an entry has a wrong length");
  return entry;
}

}  // namespace ninuki
