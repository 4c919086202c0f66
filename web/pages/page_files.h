#pragma once

#include <vector>

#include "base/embedded.h"

namespace ninuki {

// Those of web/pages.
std::vector<EmbeddedFile> page_files();

}  // namespace ninuki
