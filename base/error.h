#pragma once

#include <stdexcept>

#include "base/format.h"

namespace ninuki {

// The user's input is wrong. The message is one line: where, the cause, and the remedy.
// Any other exception is the machine's fault or ours.
class UserError : public std::runtime_error {
 public:
  template <class... Args>
  explicit UserError(std::format_string<const Args&...> message, const Args&... args)
      : std::runtime_error(formatted(message, args...)) {}
};

// Runs `read`, and puts `where` in front of any user error that it throws.
template <class Read>
auto located(std::string_view where, const Read& read) {
  try {
    return read();
  } catch (const UserError& error) {
    throw UserError("{}: {}", where, error.what());
  }
}

}  // namespace ninuki
