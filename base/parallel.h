#pragma once

#include <functional>

#include "base/files.h"

namespace ninuki {

inline constexpr int kMostThreads = 256;

// The number of cores that this process may use.
int usable_cores();
// The least CPU quota of a process's cgroups and their parents, in whole cores. `membership` is the
// text of /proc/self/cgroup, and `mount` is where cgroups are mounted.
int cores_in_quota(std::string_view membership, const Path& mount);

// Calls `step(thread)` over and over on each of `threads` threads of one TBB arena, numbered from
// 0. A thread ends when its step returns false. An exception ends every thread after its current
// step, and is rethrown.
void run_on_threads(int threads, const std::function<bool(int thread)>& step);

}  // namespace ninuki
