#include "base/compression.h"

#include <zstd.h>

#include "base/error.h"

namespace ninuki {

std::string compress(std::string_view raw, int level) {
  std::string packed(ZSTD_compressBound(raw.size()), '\0');
  const size_t size = ZSTD_compress(packed.data(), packed.size(), raw.data(), raw.size(), level);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::string decompress(std::string_view packed, size_t limit) {
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  std::string raw(size <= limit ? size : 0, '\0');
  if (ZSTD_decompress(raw.data(), raw.size(), packed.data(), packed.size()) != size ||
      size > limit) {
    throw UserError("a frame does not decompress within its limit of {} bytes", limit);
  }
  return raw;
}

}  // namespace ninuki
