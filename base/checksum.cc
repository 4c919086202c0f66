#include "base/checksum.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>  // Or xxhash.h would include it inside `extern "C"`.
#endif
#include <xxhash.h>

#include "base/format.h"

namespace ninuki {

uint64_t checksum(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string to_hex(uint64_t number) { return formatted("{:016x}", number); }

}  // namespace ninuki
