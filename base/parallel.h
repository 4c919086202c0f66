#pragma once

#include <functional>

namespace ninuki {

inline constexpr int kMostThreads = 256;

// The number of cores that this process may use.
int usable_cores();

// Calls `step(thread)` over and over on each of `threads` threads of one TBB arena, numbered from
// 0. A thread ends when its step returns false. An exception ends every thread after its current
// step, and is rethrown.
void run_on_threads(int threads, const std::function<bool(int thread)>& step);

}  // namespace ninuki
