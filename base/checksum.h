#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ninuki {

// XXH3. It finds damage, not forgery. Pass one result as the next seed to cover several pieces.
uint64_t checksum(std::string_view bytes, uint64_t seed = 0);

// Sixteen digits.
std::string to_hex(uint64_t number);

}  // namespace ninuki
