#pragma once

#include <string>
#include <string_view>

namespace ninuki {

// Keeps the kernels to `scalar`, `avx2`, `avx512-no-vnni`, `avx512` or `neon`, or to less if the
// processor has less. Call it before any thread runs a network.
void limit_simd(std::string_view name);

// The instruction set that the kernels use.
std::string simd_in_use();

}  // namespace ninuki
