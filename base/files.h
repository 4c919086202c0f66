#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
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

// Gives the next bytes at each call, and none at the end.
using ByteSource = std::function<std::string()>;
// A file that cannot be read is a user error.
ByteSource open_source(const Path& path);
ByteSource standard_input_source();

// `path` is for the error's message.
void write_all(const Descriptor& file, const Path& path, std::string_view bytes);
// Makes a new name in the folder durable. Some file systems cannot, and that is no error.
void sync_folder_of(const Path& path);

// After a crash at any moment the file has either its old contents or its new ones. It is for the
// files of a folder that we have locked; those that users name go through OutputFile.
void write_file_atomically(const Path& path, std::string_view bytes);
// The bytes are on disk on return. A crash may leave only the first part of them.
void append_to_file(const Path& path, std::string_view bytes);

// A folder that cannot be made is a user error.
void make_folder(const Path& folder);

// Keeps others from locking `path` for as long as the result lives. The lock is a file beside it.
[[nodiscard]] Descriptor lock_beside(const Path& path);
// Makes the folder if need be, and keeps other writers out for as long as the result lives.
[[nodiscard]] Descriptor lock_folder(const Path& folder);

}  // namespace ninuki
