#pragma once

#include <vector>

#include "base/embedded.h"

namespace ninuki {

// The .book files of this folder.
std::vector<EmbeddedFile> shipped_books();

}  // namespace ninuki
