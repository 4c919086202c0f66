#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "cli/common/command.h"
#include "web/server/server.h"

// What `serve` and `train --serve` share.
namespace ninuki {

// Adds --host and --port.
std::vector<Option> with_address(std::vector<Option> options);

// With the --book and --model of the arguments, if they have any.
std::unique_ptr<WebServer> serve_pages(
    const Arguments& arguments, const std::function<std::vector<RunFolder>()>& runs,
    const Rules& rules, const std::function<bool()>& has_training_ended = [] { return false; });

}  // namespace ninuki
