#pragma once

#include <span>
#include <string_view>

namespace ninuki::testing {

// A parser, and what must hold of all that it accepts.
struct FuzzTarget {
  std::string_view name;  // Also its folder in tests/data/fuzz.
  void (*read)(std::string_view bytes);

  // Returns whether the bytes were accepted. Only a user error counts as refusing them: any other
  // exception is a finding, and goes on up.
  bool accepts(std::string_view bytes) const;
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace ninuki::testing
