#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "selfplay/stored_game.h"

namespace ninuki {

inline constexpr size_t kGamesPerFrame = 32;

// A frame is some games, compressed and checksummed. A segment file is frames end to end.
std::string encode_frame(std::span<const StoredGame> games);

struct DecodedFrames {
  std::vector<StoredGame> games;
  size_t frames = 0;
  size_t torn_bytes = 0;  // Of a last frame that was only partly written.
};

// Any other damage, and a newer version, are user errors.
DecodedFrames decode_frames(std::string_view bytes);

}  // namespace ninuki
