#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "nn/model/model.h"
#include "training/run/run_folder.h"

namespace ninuki {

// All that the pages can reach. A request picks from it, and never names a file of its own.
struct Site {
  std::function<std::vector<RunFolder>()> runs;  // As they are now.
  std::optional<Path> book;
  // For requests that choose no checkpoint.
  std::function<Model(const Rules&)> default_model;
  Rules rules;  // For requests that name none.
  int threads = 1;

  // By its folder's name, as the user gave it. Any other name is a user error.
  RunFolder run_named(const std::string& name) const;
};

}  // namespace ninuki
