#pragma once

#include <functional>

namespace ninuki {

inline constexpr int kMostLanes = 256;

// The number of cores that this process may use.
int usable_cores();

// Calls `step(lane)` over and over on each of `lanes` threads of one TBB arena; a lane ends when
// its step returns false. An exception ends every lane after its current step, and is rethrown.
void run_lanes(int lanes, const std::function<bool(int lane)>& step);

}  // namespace ninuki
