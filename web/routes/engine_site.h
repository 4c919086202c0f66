#pragma once

#include <functional>
#include <memory>

#include "base/json.h"
#include "nn/evaluator.h"

namespace ninuki {

// What the routes that need no files have to work with.
struct EngineSite {
  // By a request's `run` and `generation`.
  std::function<std::shared_ptr<const Network>(const Json& request, const Rules&)> network;
  Rules rules;  // For requests that name none.
  int threads = 1;
  int search_megabytes = 512;
  int cache_entries = 16384;
};

}  // namespace ninuki
