// An arithmetic coder of decisions, which learns their odds as it goes. Writing and reading take
// the same calls, so one function can be both sides of a format. It works in integers, so that
// every processor agrees on the odds.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace ninuki {

// A hash of what both sides know before a decision.
using Clue = uint64_t;

template <class... Facts>
constexpr Clue clue(Facts... facts) {
  Clue hash = 0;
  ((hash = (std::rotl(hash, 29) ^ static_cast<uint64_t>(facts)) * 0x9E3779B97F4A7C15 + 1), ...);
  return hash;
}

class BitCoder {
 public:
  // A writer.
  BitCoder() = default;
  // A reader, which ignores each `value`. Bytes that run out are a user error.
  explicit BitCoder(std::string_view bytes);

  // Returns the decision. Each of a question's clues learns its own share of the log odds.
  bool decide(Clue question, bool value, std::initializer_list<Clue> clues);
  // The same for a number of so many binary digits.
  uint32_t number(Clue question, uint32_t value, int digits, std::initializer_list<Clue> clues);
  // For one whose values are all as likely.
  uint32_t plain_number(uint32_t value, int digits);

  bool is_writing() const { return !input_; }
  // Of a writer, once it has written all.
  std::string bytes() const;
  // Of a reader.
  bool is_at_end() const { return input_ && input_->rest().empty(); }

 private:
  struct Weight {
    int16_t log_odds = 0;
    uint16_t squared_errors = 0;
  };
  static constexpr int kWeightBits = 21;

  bool code(bool value, int chance);

  std::vector<Weight> weights_ = std::vector<Weight>(size_t{1} << kWeightBits);
  uint32_t low_ = 0;
  uint32_t high_ = UINT32_MAX;
  std::string output_;
  std::optional<ByteReader> input_;
  uint32_t window_ = 0;  // The reader's next four bytes.
};

}  // namespace ninuki
