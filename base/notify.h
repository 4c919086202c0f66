#pragma once

#include <functional>
#include <string>

namespace ninuki {

// Something that the user should hear of, though the work goes on.
using Notify = std::function<void(const std::string&)>;

}  // namespace ninuki
