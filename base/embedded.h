#pragma once

#include <string_view>

namespace ninuki {

// A file that is built into the program.
struct EmbeddedFile {
  std::string_view name;  // From its package's folder on.
  std::string_view bytes;
};

}  // namespace ninuki
