#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>

namespace ninuki {

int usable_cores() { return std::min(tbb::info::default_concurrency(), kMostThreads); }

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
