#pragma once

#include <vector>

#include "base/embedded.h"

namespace ninuki {

// The .safetensors files of this folder.
std::vector<EmbeddedFile> shipped_models();

}  // namespace ninuki
