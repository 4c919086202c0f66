#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace ninuki {

static_assert(std::endian::native == std::endian::little, "our files are little-endian");

template <class Number>
std::string_view bytes_of(std::span<const Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

// The reverse, as a copy, since bytes need not be aligned.
template <class Number>
std::vector<Number> numbers_in(std::string_view bytes) {
  std::vector<Number> numbers(bytes.size() / sizeof(Number));
  bytes.copy(reinterpret_cast<char*>(numbers.data()), numbers.size() * sizeof(Number));
  return numbers;
}

class ByteWriter {
 public:
  template <class Number>
  void fixed(Number number) {
    bytes_ += bytes_of(std::span<const Number>(&number, 1));
  }
  // LEB128: seven bits a byte.
  void varint(uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
  }
  void text(std::string_view text) {
    varint(text.size());
    bytes_ += text;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Reads what ByteWriter wrote, and trusts no length.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(uint64_t count) {
    if (count > rest_.size()) throw UserError("the data is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  template <class Number>
  Number fixed() {
    Number number{};
    const std::string_view taken = take(sizeof number);
    std::memcpy(&number, taken.data(), taken.size());
    return number;
  }
  int varint(int largest) {
    int64_t number = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      const auto byte = fixed<uint8_t>();
      number |= int64_t{byte & 0x7F} << shift;
      if (number > largest) break;
      if (byte < 0x80) return static_cast<int>(number);
    }
    throw UserError("the data is damaged: a number is above its limit of {}", largest);
  }
  std::string_view text() { return take(varint(1 << 16)); }

  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

}  // namespace ninuki
