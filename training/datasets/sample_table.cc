#include "training/datasets/sample_table.h"
#include <algorithm>
#include <cmath>
#include "base/bytes.h"
#include "base/tensor_file.h"

namespace ninuki {
namespace {

constexpr TensorFormat kFormat = {.name = "ninuki-samples", .version = 1};
// Above the ten million positions that can be exported.
constexpr size_t kLargestSamples = 8192 * kMegabyte;

template <class Number>
std::string type_of(const std::vector<Number>& /*column*/) {
  const char* kind = std::is_signed_v<Number> ? "I" : "U";
  return (std::is_floating_point_v<Number> ? "F" : kind) + std::to_string(8 * sizeof(Number));
}

// Calls `visit(name, column, shape, is_required)` for each column, wide types first, which keeps
// every tensor aligned in a file.
template <class Table, class Visit>
void for_each_column(Table& table, const Visit& visit) {
  using Extents = std::vector<int64_t>;
  const int64_t count = std::ssize(table.value);
  const int64_t shares = std::ssize(table.policy_shares);
  const int64_t moves = std::ssize(table.move_points);
  const int64_t size = table.rules.size;
  visit("policy_starts", table.policy_starts, Extents{count + 1}, true);
  visit("move_starts", table.move_starts, Extents{count + 1}, false);
  visit("game_ids", table.game_ids, Extents{std::ssize(table.game_ids)}, true);
  visit("policy_shares", table.policy_shares, Extents{shares}, true);
  visit("value", table.value, Extents{count}, true);
  visit("raw_value", table.raw_value, Extents{count}, false);
  visit("search_value", table.search_value, Extents{count}, false);
  visit("move_priors", table.move_priors, Extents{moves}, false);
  visit("move_values", table.move_values, Extents{moves}, false);
  visit("game", table.game, Extents{count}, true);
  visit("move_visits", table.move_visits, Extents{moves}, false);
  visit("policy_points", table.policy_points, Extents{shares}, true);
  visit("move_points", table.move_points, Extents{moves}, false);
  visit("played", table.played, Extents{count}, false);
  visit("stones", table.stones, Extents{count, size, size}, true);
  visit("to_move", table.to_move, Extents{count}, true);
  visit("pairs", table.pairs, Extents{count, 2}, true);
  visit("result", table.result, Extents{count}, false);
  visit("proved", table.proved, Extents{count}, false);
}

int16_t number_of(Point point, int size) {
  return static_cast<int16_t>(point.y() * size + point.x());
}

Point point_of(int number, int size) {
  if (number < 0 || number >= size * size) throw UserError("a point is off the board");
  return {number % size, number / size};
}

void add_position(SampleTable& table, const Board& board) {
  const Color mover = board.to_move();
  for (int y = 0; y < table.rules.size; ++y) {
    const Line::View row = board.grid().row(y, mover);
    for (int x = 0; x < table.rules.size; ++x) {
      table.stones.push_back(static_cast<int8_t>((row.own >> x & 1) - (row.foe >> x & 1)));
    }
  }
  table.to_move.push_back(static_cast<int8_t>(index_of(mover)));
  for (const Color color : {mover, opponent(mover)}) {
    table.pairs.push_back(static_cast<int8_t>(board.pairs(color)));
  }
}

void add_search(SampleTable& table, const SearchRecord& search) {
  table.raw_value.push_back(search.raw_value);
  table.search_value.push_back(search.value);
  table.proved.push_back(static_cast<int8_t>(search.proof.value()));
  for (const MoveReport& move : search.moves) {
    table.move_points.push_back(number_of(move.move, table.rules.size));
    table.move_priors.push_back(move.prior);
    table.move_visits.push_back(static_cast<int32_t>(move.visits));
    table.move_values.push_back(move.visits > 0 ? move.value : NAN);
  }
  table.move_starts.push_back(std::ssize(table.move_points));
}

TrainingGame targets_of(const StoredGame& stored, const TargetRecipe& recipe) {
  if (!stored.searches.empty()) return {stored, recipe};
  Game game(stored.rules, stored.start);
  game.play(stored.moves);
  return {game, stored.outcome.result};
}

Position position_of(const SampleTable& table, size_t i) {
  if (table.to_move[i] != 0 && table.to_move[i] != 1) throw UserError("its to_move is not 0 or 1");
  Position position{.to_move = kColors[table.to_move[i] == 1 ? 1 : 0]};
  const int mover = index_of(position.to_move);
  position.pairs[mover] = static_cast<uint8_t>(table.pairs[2 * i]);
  position.pairs[1 - mover] = static_cast<uint8_t>(table.pairs[2 * i + 1]);
  const int size = table.rules.size;
  for (int number = 0; number < size * size; ++number) {
    const int8_t stone = table.stones[i * size * size + number];
    if (stone < -1 || stone > 1) throw UserError("a stone is not -1, 0 or 1");
    if (stone != 0) position.stones[stone == 1 ? mover : 1 - mover].insert(point_of(number, size));
  }
  return position;
}

std::vector<MoveShare> policy_of(const SampleTable& table, size_t i, const Board& board) {
  const int64_t first = table.policy_starts[i];
  const int64_t end = table.policy_starts[i + 1];
  if (first < 0 || first > end || end > std::ssize(table.policy_points)) {
    throw UserError("its policy_starts are out of order");
  }
  std::vector<MoveShare> policy;
  float total = 0;
  for (int64_t at = first; at < end; ++at) {
    const Point move = point_of(table.policy_points[at], table.rules.size);
    const float share = table.policy_shares[at];
    if (!board.is_legal(move)) throw UserError("its policy has an illegal move");
    if (std::isnan(share) || share < 0 || share > 1) throw UserError("a share is not from 0 to 1");
    policy.push_back(MoveShare::of(move, share));
    total += share;
  }
  if (first < end && std::abs(total - 1) > 0.01F) throw UserError("its shares do not sum to 1");
  return policy;
}

}  // namespace

void SampleTable::add(const StoredGame& stored, const TargetRecipe& recipe) {
  const TrainingGame targets = targets_of(stored, recipe);
  const SearchRecord unsearched{.raw_value = NAN, .value = NAN};
  for (int number = 0; number < targets.size(); ++number) {
    const Sample one = targets.sample(number);
    add_position(*this, one.board);
    add_search(*this, stored.searches.empty() ? unsearched : stored.searches[number]);
    for (const MoveShare& target : one.policy) {
      policy_points.push_back(number_of(target.move, rules.size));
      policy_shares.push_back(target.fraction());
    }
    policy_starts.push_back(std::ssize(policy_points));
    value.push_back(one.value);
    game.push_back(static_cast<int32_t>(game_ids.size()));
    played.push_back(
        number_of(stored.moves[stored.moves.size() - targets.size() + number], rules.size));
    result.push_back(static_cast<int8_t>(value_for(one.board.to_move(), stored.outcome.result)));
  }
  game_ids.push_back(stored.id);
}

Sample SampleTable::sample(size_t number) const {
  return located(formatted("sample {}", number), [&] {
    Sample one{.board = Board(rules, position_of(*this, number)), .value = value[number]};
    if (one.board.is_over()) throw UserError("its game is over");
    if (game[number] < 0 || game[number] >= std::ssize(game_ids))
      throw UserError("its game has no id");
    if (std::isnan(one.value) || std::abs(one.value) > 1)
      throw UserError("its value is not from -1 to 1");
    one.policy = policy_of(*this, number, one.board);
    return one;
  });
}

std::vector<RawTensor> SampleTable::tensors() const {
  std::vector<RawTensor> tensors;
  for_each_column(*this,
                  [&](const char* name, const auto& column, const auto& shape, bool is_required) {
                    if (!is_required && column.empty() && shape[0] != 0) return;
                    tensors.push_back({name, type_of(column), shape, bytes_of(std::span(column))});
                  });
  return tensors;
}

std::string SampleTable::encode() const {
  return encode_safetensors(tensors(), {{"format", std::string(kFormat.name)},
                                        {"version", std::to_string(kFormat.version)},
                                        {"rules", rules.to_stored()}});
}

SampleTable SampleTable::load(const Path& path) {
  const std::string bytes = read_file(path, kLargestSamples);
  return located(path.string(), [&] {
    if (RawTensorFile::decode_any(bytes).metadata.empty()) {
      throw UserError("its metadata is gone; save edited samples with that of the exported file");
    }
    const RawTensorFile file = RawTensorFile::decode(bytes, kFormat);
    SampleTable table{.rules =
                          Rules::from_stored(TensorFile{.metadata = file.metadata}.text("rules"))};
    for_each_column(table, [&]<class Number>(const char* name, std::vector<Number>& column,
                                             const auto&, bool is_required) {
      column.clear();
      const auto found = file.tensors.find(name);
      if (found == file.tensors.end() && !is_required) return;
      if (found == file.tensors.end() || found->second.type != type_of(column)) {
        throw UserError("the tensor {} is missing, or is not {}", name, type_of(column));
      }
      column = numbers_in<Number>(found->second.bytes);
    });
    for_each_column(table, [&](const char* name, const auto&, const auto& shape, bool) {
      const auto found = file.tensors.find(name);
      if (found == file.tensors.end() || found->second.shape == shape) return;
      throw UserError("the tensors' lengths disagree, at {}", name);
    });
    return table;
  });
}

}  // namespace ninuki
