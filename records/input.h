#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace ninuki {

// The unread part of a file of any size, a window at a time. UTF-16 comes out as UTF-8. Other bytes
// stay as they are, since an SGF game names its own charset.
class Input {
 public:
  // Of one line, or of one SGF game.
  static constexpr size_t kLargestPiece = 256 * kMegabyte;

  // `name` is for messages.
  Input(ByteSource source, std::string_view name);

  std::string_view window() const { return std::string_view(buffer_).substr(start_); }
  // Makes the window larger, or returns false at the end of the file.
  bool widen();
  void pass(size_t bytes) { start_ += bytes; }
  // Through normalize_text, and without its line break.
  std::optional<std::string> next_line();

 private:
  ByteSource source_;
  std::string name_;
  std::string buffer_;
  size_t start_ = 0;
  bool has_ended_ = false;
};

}  // namespace ninuki
