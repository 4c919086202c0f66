#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>

namespace ninuki {

int usable_cores() { return std::min(tbb::info::default_concurrency(), kMostLanes); }

void run_lanes(int lanes, const std::function<bool(int)>& step) {
  if (lanes == 1) {
    while (step(0)) {
    }
    return;
  }
  // TBB would start no more threads than there are cores. Users may ask for more, and a match's
  // lanes run searches with lanes of their own. The smallest live limit counts, so all are equal.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, kMostLanes);
  tbb::task_arena(lanes).execute([&] {
    tbb::task_group group;
    for (int lane = 0; lane < lanes; ++lane) {
      group.run([&step, lane] {
        while (!tbb::is_current_task_group_canceling() && step(lane)) {
        }
      });
    }
    group.wait();
  });
}

}  // namespace ninuki
