#pragma once

#include <format>
#include <string>
#include <string_view>

namespace ninuki {

std::string format_erased(std::string_view pattern, std::format_args arguments);

// std::format, compiled once. Called directly, it adds seconds to the build of every file.
template <class... Args>
std::string formatted(std::format_string<const Args&...> pattern, const Args&... arguments) {
  return format_erased(pattern.get(), std::make_format_args(arguments...));
}

}  // namespace ninuki
