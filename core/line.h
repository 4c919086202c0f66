#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/point.h"

namespace ninuki {

// What a line can show, for each colour.
enum class Mark : uint8_t {
  kFive,          // The first stone of a five.
  kFivePoint,     // A stone here would make a five.
  kFourPoint,     // A stone here would leave a five one stone short.
  kCapturePoint,  // A stone here would capture.
};
inline constexpr int kMarks = 4;

// One row, column or diagonal in 64 bits: Black's stones in the low half, White's in the high
// half, and both bits set beyond the edge. Each pattern is a few shifts for both colours at once.
class Line {
 public:
  // Bits of wall before the first point, so that no shift carries a stone into the other half.
  static constexpr int kMargin = 5;

  // Masks over the line's bits, from one side's view.
  struct View {
    uint32_t own;
    uint32_t foe;
    uint32_t empty;
  };

  static constexpr uint64_t bit_for(Color color, int bit) {
    return uint64_t{1} << (bit + 32 * index_of(color));
  }
  static constexpr uint32_t half(uint64_t bits, Color color) {
    return static_cast<uint32_t>(bits >> (32 * index_of(color)));
  }

  // A new line is all wall.
  void open(int bit) { bits_ &= ~(bit_for(Color::kBlack, bit) | bit_for(Color::kWhite, bit)); }
  void toggle(Color color, int bit) { bits_ ^= bit_for(color, bit); }

  View view(Color color) const {
    const uint32_t own = half(bits_, color);
    const uint32_t foe = half(bits_, opponent(color));
    return {.own = own & ~foe, .foe = foe & ~own, .empty = ~(own | foe)};
  }

  // The nine points around `bit`: `color`'s stones in bits 0 to 8, the other side's in bits 9 to
  // 17, and a wall in both.
  uint32_t pattern(Color color, int bit) const {
    const uint64_t window = std::rotr(bits_, 32 * index_of(color) + bit - 4);
    return static_cast<uint32_t>((window & 0x1FF) | ((window >> 23) & 0x3FE00));
  }

  uint64_t bits() const { return bits_; }
  bool operator==(const Line&) const = default;

  // Two lines side by side in one SIMD register.
  using Two = uint64_t __attribute__((vector_size(16)));

  // Indexed by Mark, with a half for each colour.
  static std::array<Two, kMarks> marks(Two lines, bool overline_wins) {
    const Two swapped = lines << 32 | lines >> 32;
    const Two own = lines & ~swapped;
    const Two foe = swapped & ~lines;
    const Two empty = ~(lines | swapped);

    // Windows of five points, named by their first, in which a five could stand.
    const Two free_twos = ~(swapped | swapped >> 1);
    Two windows = free_twos & (free_twos >> 2) & (free_twos >> 3);
    if (!overline_wins) windows &= ~((own << 1) | (own >> 5));

    // Two full adders count each window's stones: ones + 2 * (first.carry + second.carry).
    const Sum first = add(own, own >> 1, own >> 2);
    const Sum second = add(first.ones, own >> 3, own >> 4);
    const Two four_or_five = windows & first.carry & second.carry;
    const Two three = windows & second.ones & (first.carry ^ second.carry);

    const Two pairs = foe & (foe >> 1);
    return {four_or_five & second.ones, empty & spread(four_or_five), empty & spread(three),
            empty & (((pairs >> 1) & (own >> 3)) | ((pairs << 2) & (own << 3)))};
  }

  // Whether the stone on `bit` is part of a three: one more stone would make a straight four.
  static bool is_in_three(View line, int bit) {
    const auto [own, foe, empty] = line;
    const uint32_t frames = (empty << 1) & (empty >> 4) & ~((own << 2) | (own >> 5));
    const uint32_t front = own & (own >> 1);
    const uint32_t gapped = (own & (empty >> 1)) | (empty & (own >> 1));
    const uint32_t threes = frames & ((front & (gapped >> 2)) | (gapped & (front >> 2)));
    return ((threes >> (bit - 3)) & 0xF) != 0;
  }

 private:
  struct Sum {
    Two ones;
    Two carry;
  };
  static Sum add(Two a, Two b, Two c) {
    return {.ones = a ^ b ^ c, .carry = (a & b) | (c & (a ^ b))};
  }
  // Every point of the windows.
  static Two spread(Two windows) {
    const Two two = windows | (windows << 1);
    return two | (two << 2) | (windows << 4);
  }

  uint64_t bits_ = ~uint64_t{0};
};

}  // namespace ninuki
