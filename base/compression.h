#pragma once

#include <string>
#include <string_view>

namespace ninuki {

// One Zstandard frame. The levels go from 1, the fastest, to 19.
std::string compress(std::string_view raw, int level);
// A frame that is damaged, or holds more than `limit` bytes, is a user error.
std::string decompress(std::string_view packed, size_t limit);

}  // namespace ninuki
