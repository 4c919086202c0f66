#include "selfplay/game_frames.h"

#include "base/checksum.h"
#include "base/compression.h"
#include "base/files.h"
#include "base/format.h"

namespace ninuki {
namespace {

constexpr std::string_view kMagic = "NINUKIGS";
constexpr uint32_t kVersion = 1;
constexpr int kCompressionLevel = 3;
constexpr size_t kLargestPayload = 64 * kMegabyte;
// The magic, four 32-bit fields, the payload's checksum, and the header's own. That last one tells
// a damaged length from a frame that was cut short.
constexpr size_t kHeaderSize = 40;

// Returns the frame's length, or 0 if `bytes` holds only its beginning.
size_t decode_frame(std::string_view bytes, std::vector<StoredGame>& games) {
  if (!kMagic.starts_with(bytes.substr(0, kMagic.size()))) {
    throw UserError("not a segment of Ninuki games, or damaged");
  }
  if (bytes.size() < kHeaderSize) return 0;
  ByteReader reader(bytes.substr(kMagic.size()));
  const auto version = reader.fixed<uint32_t>();
  const auto count = reader.fixed<uint32_t>();
  const auto raw_size = reader.fixed<uint32_t>();
  const auto packed_size = reader.fixed<uint32_t>();
  const auto payload_checksum = reader.fixed<uint64_t>();
  if (reader.fixed<uint64_t>() != checksum(bytes.substr(0, kHeaderSize - sizeof(uint64_t)))) {
    throw UserError("a frame's header is damaged");
  }
  check_version(version, kVersion);
  if (packed_size > reader.rest().size()) return 0;
  const std::string_view packed = reader.take(packed_size);
  if (checksum(packed) != payload_checksum) throw UserError("a frame's games are damaged");

  const std::string raw = decompress(packed, std::min<size_t>(raw_size, kLargestPayload));
  ByteReader payload(raw);
  for (uint32_t i = 0; i < count; ++i) games.push_back(read_game(payload));
  if (!payload.rest().empty()) throw UserError("a frame holds more than its games");
  return kHeaderSize + packed_size;
}

}  // namespace

std::string encode_frame(std::span<const StoredGame> games) {
  ByteWriter payload;
  for (const StoredGame& game : games) write_game(game, payload);
  if (payload.bytes().size() > kLargestPayload) throw std::runtime_error("a frame is too large");
  const std::string packed = compress(payload.bytes(), kCompressionLevel);

  ByteWriter fields;
  for (const size_t field :
       {size_t{kVersion}, games.size(), payload.bytes().size(), packed.size()}) {
    fields.fixed(static_cast<uint32_t>(field));
  }
  fields.fixed(checksum(packed));
  const std::string header = std::string(kMagic) + fields.bytes();
  ByteWriter seal;
  seal.fixed(checksum(header));
  return header + seal.bytes() + packed;
}

DecodedFrames decode_frames(std::string_view bytes) {
  DecodedFrames decoded;
  for (size_t offset = 0; offset < bytes.size();) {
    const size_t length = located(formatted("byte {}", offset), [&] {
      return decode_frame(bytes.substr(offset), decoded.games);
    });
    if (length == 0) {
      decoded.torn_bytes = bytes.size() - offset;
      break;
    }
    offset += length;
    ++decoded.frames;
  }
  return decoded;
}

}  // namespace ninuki
