#pragma once

#include <vector>

#include "base/embedded.h"

namespace ninuki {

// The .yaml files of this folder.
std::vector<EmbeddedFile> shipped_configs();

}  // namespace ninuki
