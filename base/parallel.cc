#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/text.h"

namespace ninuki {

// TBB looks at the process's own cgroup only, and schedulers set the quota on a parent.
int usable_cores() {
  std::ifstream file("/proc/self/cgroup");
  const std::string membership(std::istreambuf_iterator<char>(file), {});
  return std::min(tbb::info::default_concurrency(), cores_in_quota(membership, "/sys/fs/cgroup"));
}

int cores_in_quota(std::string_view membership, const Path& mount) {
  double cores = kMostThreads;
  for (const std::string_view line : lines_of(membership)) {
    // Version 2 has one line, "0::PATH". Version 1 has "NUMBER:CONTROLLERS:PATH".
    const bool is_unified = line.starts_with("0::");
    const std::vector<std::string_view> parts = split(line, ":,");
    if (!is_unified && std::ranges::count(parts, "cpu") == 0) continue;
    for (Path group = Path(line.substr(line.find(':', line.find(':') + 1) + 1)).relative_path();;
         group = group.parent_path()) {
      double quota = 0;  // No quota is "max" or -1.
      double period = 0;
      if (is_unified) {
        std::ifstream(mount / group / "cpu.max") >> quota >> period;
      } else {
        std::ifstream(mount / "cpu" / group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(mount / "cpu" / group / "cpu.cfs_period_us") >> period;
      }
      if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
      if (group.empty()) break;
    }
  }
  return static_cast<int>(cores);
}

void run_on_threads(int threads, const std::function<bool(int)>& step) {
  if (threads == 1) {
    while (step(0)) {
    }
    return;
  }
  // TBB would start no more threads than there are cores. Users may ask for more, and a match's
  // threads run searches with threads of their own. The smallest live limit counts, so all are
  // equal.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, kMostThreads);
  tbb::task_arena(threads).execute([&] {
    tbb::task_group group;
    for (int thread = 0; thread < threads; ++thread) {
      group.run([&step, thread] {
        while (!tbb::is_current_task_group_canceling() && step(thread)) {
        }
      });
    }
    group.wait();
  });
}

}  // namespace ninuki
