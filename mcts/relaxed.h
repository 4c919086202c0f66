#pragma once

#include <atomic>

namespace ninuki {

// For the counts and values of a tree, which a thread may see late without harm.
inline constexpr auto kRelaxed = std::memory_order_relaxed;

}  // namespace ninuki
