#pragma once

#include "records/record.h"
#include "training/run/run_folder.h"

namespace ninuki {

// The run's stored games, oldest first. Each is named by its number in the run.
void for_each_record(const RunFolder& run, const std::function<void(Record)>& visit);

}  // namespace ninuki
