#pragma once

#include <string>
#include "base/json.h"

namespace ninuki {

// metrics.jsonl once more, as the event file that TensorBoard reads. It is made of that log alone,
// so it can always be made again.

// What the file starts with.
std::string tensorboard_header();
// An event with a scalar for each number of the line. Its step is the generation, and its time the
// run's own seconds.
std::string tensorboard_event(const Json& metrics);

}  // namespace ninuki
