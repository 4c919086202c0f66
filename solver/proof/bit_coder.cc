// Stored proofs depend on every constant here.

#include "solver/proof/bit_coder.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ninuki {
namespace {

constexpr int kCertain = 4096;      // Chances are out of this.
constexpr int kOddsUnit = 2048;     // A weight of 1, in natural log odds.
constexpr int kOddsPerEntry = 8;    // Of kLogistic.
constexpr int kLearningRate = 4;    // 0.5, in these units.
constexpr int kFirstErrors = 26;    // 0.1, in the 256ths of Weight::squared_errors.
constexpr int kMostErrors = 50000;  // So that no weight stops learning.

// The chance for log odds from 0 to 8.
constexpr auto kLogistic = [] {
  constexpr uint64_t kOne = uint64_t{1} << 31;
  constexpr uint64_t kDecay = 2139111403;  // exp(-1/256), in parts of kOne.
  std::array<int16_t, 8 * kOddsUnit / kOddsPerEntry> chances{};
  uint64_t against = kOne;
  for (int16_t& chance : chances) {
    chance = static_cast<int16_t>(kCertain * kOne / (kOne + against));
    against = against * kDecay / kOne;
  }
  return chances;
}();

int chance_of(int log_odds) {
  const size_t entry = std::min<size_t>(std::abs(log_odds) / kOddsPerEntry, kLogistic.size() - 1);
  return log_odds < 0 ? kCertain - kLogistic[entry] : kLogistic[entry];
}

}  // namespace

BitCoder::BitCoder(std::string_view bytes) : input_(bytes) {
  for (const char byte : input_->take(4)) window_ = window_ << 8 | static_cast<uint8_t>(byte);
}

// Logistic regression, by AdaGrad.
bool BitCoder::decide(Clue question, bool value, std::initializer_list<Clue> clues) {
  const auto for_each_weight = [&](const auto& visit) {
    int place = 0;
    for (const Clue one : clues)
      visit(weights_[clue(question, ++place, one) >> (64 - kWeightBits)]);
  };
  int log_odds = 0;
  for_each_weight([&](const Weight& weight) { log_odds += weight.log_odds; });
  const int chance = chance_of(log_odds);
  value = code(value, chance);
  const int error = (value ? kCertain : 0) - chance;
  for_each_weight([&](Weight& weight) {
    const int errors = std::min(weight.squared_errors + (error * error >> 16), kMostErrors);
    const int root = static_cast<int>(std::sqrt(static_cast<float>(errors + kFirstErrors)));
    const int moved = weight.log_odds + kLearningRate * error / root;
    weight = {.log_odds = static_cast<int16_t>(std::clamp(moved, -INT16_MAX, +INT16_MAX)),
              .squared_errors = static_cast<uint16_t>(errors)};
  });
  return value;
}

uint32_t BitCoder::number(Clue question, uint32_t value, int digits,
                          std::initializer_list<Clue> clues) {
  uint32_t found = 0;
  while (digits-- > 0) {
    const bool is_one = decide(clue(question, digits, found), (value >> digits & 1) != 0, clues);
    found |= (is_one ? 1U : 0U) << digits;
  }
  return found;
}

uint32_t BitCoder::plain_number(uint32_t value, int digits) {
  uint32_t found = 0;
  while (digits-- > 0)
    found |= (code((value >> digits & 1) != 0, kCertain / 2) ? 1U : 0U) << digits;
  return found;
}

// Narrows the range, and lets go of the leading bytes that its ends share.
bool BitCoder::code(bool value, int chance) {
  const auto middle = static_cast<uint32_t>(low_ + uint64_t{high_ - low_} * chance / kCertain);
  if (input_) value = window_ <= middle;
  if (value) {
    high_ = middle;
  } else {
    low_ = middle + 1;
  }
  while (low_ >> 24 == high_ >> 24) {
    if (input_) {
      window_ = window_ << 8 | input_->fixed<uint8_t>();
    } else {
      output_ += static_cast<char>(low_ >> 24);
    }
    low_ <<= 8;
    high_ = high_ << 8 | 0xFF;
  }
  return value;
}

std::string BitCoder::bytes() const {
  std::string all = output_;
  for (const int shift : {24, 16, 8, 0}) all += static_cast<char>(low_ >> shift);
  return all;
}

}  // namespace ninuki
