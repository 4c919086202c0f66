#pragma once

#include <cstdint>

#include "base/output_file.h"
#include "base/tensor_file.h"
#include "training/run/run_folder.h"

namespace ninuki {

inline constexpr TensorFormat kSamplesFormat = {.name = "ninuki-samples", .version = 1};

struct ExportSummary {
  int64_t games = 0;
  int64_t positions = 0;
  bool is_all = true;  // False if older games were left out.
};

// Writes the run's newest whole games, up to `most_positions` positions, as safetensors.
// docs/evaluating.md lists the tensors.
ExportSummary export_samples(const RunFolder& run, int64_t most_positions, OutputFile& out);

}  // namespace ninuki
