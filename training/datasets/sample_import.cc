#include "training/datasets/sample_import.h"

#include <cmath>

#include "base/bytes.h"
#include "base/tensor_file.h"
#include "training/datasets/sample_export.h"

namespace ninuki {
namespace {

// Above the ten million positions that can be exported.
constexpr size_t kLargestSamples = 5120 * kMegabyte;

class SampleColumns {
 public:
  SampleColumns(const RawTensorFile& file, const Rules& rules)
      : rules_(rules),
        points_(static_cast<size_t>(rules.size) * rules.size),
        value_(numbers_in<float>(bytes(file, "value", "F32"))),
        game_ids_(numbers_in<uint64_t>(bytes(file, "game_ids", "U64"))),
        game_(numbers_in<int32_t>(bytes(file, "game", "I32"))),
        policy_starts_(numbers_in<int64_t>(bytes(file, "policy_starts", "I64"))),
        policy_points_(numbers_in<int16_t>(bytes(file, "policy_points", "I16"))),
        policy_shares_(numbers_in<float>(bytes(file, "policy_shares", "F32"))),
        stones_(bytes(file, "stones", "I8")),
        to_move_(bytes(file, "to_move", "I8")),
        pairs_(bytes(file, "pairs", "I8")) {
    if (game_.size() != size() || policy_starts_.size() != size() + 1 ||
        policy_points_.size() != policy_shares_.size() || stones_.size() != size() * points_ ||
        to_move_.size() != size() || pairs_.size() != 2 * size()) {
      throw UserError("the tensors' lengths disagree");
    }
  }

  size_t size() const { return value_.size(); }

  uint64_t game_id(size_t i) const {
    if (game_[i] < 0 || game_[i] >= std::ssize(game_ids_)) throw UserError("its game has no id");
    return game_ids_[game_[i]];
  }

  Sample sample(size_t i) const {
    Sample sample{.board = Board(rules_, position(i)), .value = value_[i]};
    if (sample.board.is_over()) throw UserError("its game is over");
    if (std::isnan(sample.value) || std::abs(sample.value) > 1) {
      throw UserError("its value is not from -1 to 1");
    }
    const int64_t first = policy_starts_[i];
    const int64_t end = policy_starts_[i + 1];
    if (first < 0 || first > end || end > std::ssize(policy_points_)) {
      throw UserError("its policy_starts are out of order");
    }
    float total = 0;
    for (int64_t at = first; at < end; ++at) {
      const Point move = point(policy_points_[at]);
      const float share = policy_shares_[at];
      if (!sample.board.is_legal(move)) throw UserError("its policy has an illegal move");
      if (std::isnan(share) || share < 0 || share > 1)
        throw UserError("a share is not from 0 to 1");
      sample.policy.push_back(MoveShare::of(move, share));
      total += share;
    }
    if (first < end && std::abs(total - 1) > 0.01F) throw UserError("its shares do not sum to 1");
    return sample;
  }

 private:
  static std::string_view bytes(const RawTensorFile& file, const std::string& name,
                                std::string_view type) {
    const auto found = file.tensors.find(name);
    if (found == file.tensors.end() || found->second.type != type) {
      throw UserError("the tensor {} is missing, or is not {}", name, type);
    }
    return found->second.bytes;
  }

  Point point(int64_t number) const {
    if (number < 0 || std::cmp_greater_equal(number, points_)) {
      throw UserError("a point is off the board");
    }
    return {static_cast<int>(number % rules_.size), static_cast<int>(number / rules_.size)};
  }

  Position position(size_t i) const {
    if (to_move_[i] != 0 && to_move_[i] != 1) throw UserError("its to_move is not 0 or 1");
    Position position{.to_move = kColors[to_move_[i] == 1 ? 1 : 0]};
    const int mover = index_of(position.to_move);
    position.pairs[mover] = static_cast<uint8_t>(pairs_[2 * i]);
    position.pairs[1 - mover] = static_cast<uint8_t>(pairs_[2 * i + 1]);
    for (int64_t number = 0; const char stone : stones_.substr(i * points_, points_)) {
      if (stone != 0 && stone != 1 && stone != '\xFF') throw UserError("a stone is not -1, 0 or 1");
      if (stone != 0) position.stones[stone == 1 ? mover : 1 - mover].insert(point(number));
      ++number;
    }
    return position;
  }

  Rules rules_;
  size_t points_;
  std::vector<float> value_;
  std::vector<uint64_t> game_ids_;
  std::vector<int32_t> game_;
  std::vector<int64_t> policy_starts_;
  std::vector<int16_t> policy_points_;
  std::vector<float> policy_shares_;
  std::string_view stones_;
  std::string_view to_move_;
  std::string_view pairs_;
};

}  // namespace

void import_samples(const Path& path, const Rules& rules,
                    const std::function<void(const Sample&, uint64_t game_id)>& use) {
  const std::string bytes = read_file(path, kLargestSamples);
  located(path.string(), [&] {
    const RawTensorFile file = RawTensorFile::decode(bytes, kSamplesFormat);
    const Rules theirs = Rules::from_stored(TensorFile{.metadata = file.metadata}.text("rules"));
    if (theirs != rules) {
      throw UserError("its samples are of {}, and the config is of {}; choose with --rules",
                      theirs.to_string(), rules.to_string());
    }
    const SampleColumns columns(file, rules);
    for (size_t i = 0; i < columns.size(); ++i) {
      located(formatted("sample {}", i), [&] { use(columns.sample(i), columns.game_id(i)); });
    }
  });
}

}  // namespace ninuki
