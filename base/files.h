#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace ninuki {

using Path = std::filesystem::path;

inline constexpr size_t kMegabyte = size_t{1} << 20;
inline constexpr size_t kLargestFile = 256 * kMegabyte;

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

// A file that is missing or larger than `limit` is a user error.
std::string read_file(const Path& path, size_t limit = kLargestFile);
// The same, passed through normalize_text.
std::string read_text_file(const Path& path, size_t limit = kLargestFile);
std::string read_standard_input();

// After a crash at any moment the file has either its old contents or its new ones.
void write_file_atomically(const Path& path, std::string_view bytes);
// The same for a file that the user named, where a bad path is a user error.
void write_users_file(const Path& path, std::string_view bytes);
// The bytes are on disk on return. A crash may leave only the first part of them.
void append_to_file(const Path& path, std::string_view bytes);

// A folder that cannot be made is a user error.
void make_folder(const Path& folder);

// Keeps others from locking `path` for as long as the result lives. The lock is a file beside it.
[[nodiscard]] Descriptor lock_beside(const Path& path);
// Makes the folder if need be, and keeps other writers out for as long as the result lives.
[[nodiscard]] Descriptor lock_folder(const Path& folder);

}  // namespace ninuki
