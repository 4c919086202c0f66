// libFuzzer's entry. NINUKI_FUZZ names the target; tools/trials/fuzz runs it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.h"

namespace {

using ninuki::testing::FuzzTarget;

FuzzTarget chosen_target() {
  const char* name = std::getenv("NINUKI_FUZZ");
  const auto targets = ninuki::testing::fuzz_targets();
  const auto found = std::ranges::find(targets, name == nullptr ? "" : name, &FuzzTarget::name);
  if (found == targets.end()) throw std::invalid_argument("NINUKI_FUZZ names no target");
  return *found;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const FuzzTarget target = chosen_target();
  target.accepts({reinterpret_cast<const char*>(data), size});
  return 0;
}
