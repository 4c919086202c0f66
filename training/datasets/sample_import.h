#pragma once

#include <cstdint>
#include <functional>

#include "base/files.h"
#include "training/samples/samples.h"

namespace ninuki {

// Passes on each sample that export_samples wrote, with the id of its game. A file that is damaged,
// or of other rules, is a user error.
void import_samples(const Path& path, const Rules& rules,
                    const std::function<void(const Sample&, uint64_t game_id)>& use);

}  // namespace ninuki
