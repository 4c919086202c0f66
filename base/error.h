#pragma once

#include <cstdint>
#include <stdexcept>

#include "base/format.h"

namespace ninuki {

// The user's input is wrong. The message is one line: where, the cause, and the remedy.
// Any other exception is the machine's fault or ours.
class UserError : public std::runtime_error {
 public:
  // For the few callers that treat some errors apart. None may read the message to tell.
  enum class Kind : uint8_t {
    kOther,
    kNewerVersion,  // A later release wrote the file, so it is not damaged.
    kBadGame,       // One game of a file is at fault, and the others may still be used.
  };

  template <class... Args>
  UserError(Kind kind, std::format_string<const Args&...> message, const Args&... args)
      : std::runtime_error(formatted(message, args...)), kind_(kind) {}
  template <class... Args>
  explicit UserError(std::format_string<const Args&...> message, const Args&... args)
      : UserError(Kind::kOther, message, args...) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// Refuses a file, or whatever `what` names, whose version this program does not know.
inline void check_version(int64_t version, int newest, std::string_view what = "format") {
  if (version >= 1 && version <= newest) return;
  throw UserError(UserError::Kind::kNewerVersion,
                  "{} version {}, and this program reads up to {}; upgrade Ninuki", what, version,
                  newest);
}

// Runs `read`, and puts `where` in front of any user error that it throws.
template <class Read>
auto located(std::string_view where, const Read& read) {
  try {
    return read();
  } catch (const UserError& error) {
    throw UserError(error.kind(), "{}: {}", where, error.what());
  }
}

}  // namespace ninuki
