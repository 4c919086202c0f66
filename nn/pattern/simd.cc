#include "nn/pattern/simd.h"

#include <hwy/targets.h>

#include <array>

#include "base/fields.h"

namespace ninuki {

void limit_simd(std::string_view name) {
  constexpr std::array<int64_t, 5> kAllowed = {0, HWY_AVX2, HWY_AVX2 | HWY_AVX3,
                                               HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL, HWY_ALL_NEON};
  const int choice =
      Fields::index_of_choice(name, {"scalar", "avx2", "avx512-no-vnni", "avx512", "neon"});
  hwy::DisableTargets(~(kAllowed[choice] | HWY_EMU128));
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

std::string simd_in_use() {
  const int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  if ((targets & HWY_AVX3_DL) != 0) return "avx512";
  if ((targets & HWY_AVX3) != 0) return "avx512-no-vnni";
  if ((targets & HWY_AVX2) != 0) return "avx2";
  return (targets & HWY_ALL_NEON) != 0 ? "neon" : "scalar";
}

}  // namespace ninuki
