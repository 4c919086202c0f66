#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

namespace ninuki {

inline constexpr int kMinSize = 9;
inline constexpr int kMaxSize = 19;
inline constexpr int kMaxPoints = kMaxSize * kMaxSize;
// Each move adds at least one to stones plus twice the pairs, and each side holds at most four
// pairs.
inline constexpr int kMaxMoves = kMaxPoints + 16;

constexpr bool is_board_size(int size) { return size >= kMinSize && size <= kMaxSize; }

enum class Color : uint8_t { kBlack, kWhite };

constexpr Color opponent(Color color) {
  return color == Color::kBlack ? Color::kWhite : Color::kBlack;
}
constexpr int index_of(Color color) { return static_cast<int>(color); }
inline constexpr std::array kColors = {Color::kBlack, Color::kWhite};

// Column and row, counted from 0 at the lower left.
class Point {
 public:
  constexpr Point() = default;
  constexpr Point(int x, int y) : x_(static_cast<int8_t>(x)), y_(static_cast<int8_t>(y)) {}
  static constexpr Point from_index(int index) { return {index % kMaxSize, index / kMaxSize}; }

  constexpr int x() const { return x_; }
  constexpr int y() const { return y_; }
  // Below kMaxPoints, and the same on every board size.
  constexpr int index() const { return y_ * kMaxSize + x_; }
  constexpr bool is_on_board(int size) const {
    return x_ >= 0 && x_ < size && y_ >= 0 && y_ < size;
  }

  constexpr bool operator==(const Point&) const = default;

 private:
  int8_t x_ = 0;
  int8_t y_ = 0;
};

// Along a row, a column, the rising diagonal and the falling one.
inline constexpr int kDirections = 4;

// The point `steps` along a direction, or against it if negative. It may be off the board.
constexpr Point shifted(Point from, int direction, int steps) {
  constexpr std::array kDx = {1, 0, 1, 1};
  constexpr std::array kDy = {0, 1, 1, -1};
  return {from.x() + steps * kDx[direction], from.y() + steps * kDy[direction]};
}

// A set of points that iterates in the order of their indices.
class PointSet {
  static constexpr int kWords = (kMaxPoints + 63) / 64;

 public:
  class Iterator {
   public:
    explicit Iterator(const PointSet& set) : set_(&set), bits_(set.words_[0]) { skip_empty(); }
    Point operator*() const { return Point::from_index(64 * word_ + std::countr_zero(bits_)); }
    Iterator& operator++() {
      bits_ &= bits_ - 1;
      skip_empty();
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return bits_ == 0; }

   private:
    void skip_empty() {
      while (bits_ == 0 && word_ + 1 < kWords) bits_ = set_->words_[++word_];
    }

    const PointSet* set_;
    uint64_t bits_;
    int word_ = 0;
  };

  void insert(Point point) { words_[point.index() >> 6] |= bit(point); }
  void erase(Point point) { words_[point.index() >> 6] &= ~bit(point); }
  bool contains(Point point) const { return (words_[point.index() >> 6] & bit(point)) != 0; }
  int size() const {
    int count = 0;
    for (const uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  bool empty() const {
    uint64_t any = 0;
    for (const uint64_t word : words_) any |= word;
    return any == 0;
  }
  PointSet& operator|=(const PointSet& other) {
    for (int i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  bool operator==(const PointSet&) const = default;

  Iterator begin() const { return Iterator(*this); }
  static std::default_sentinel_t end() { return {}; }

 private:
  static uint64_t bit(Point point) { return uint64_t{1} << (point.index() & 63); }

  std::array<uint64_t, kWords> words_{};
};

}  // namespace ninuki
