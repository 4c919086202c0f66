#pragma once

#include <optional>
#include "nn/model/model.h"

namespace ninuki {

// The shipped model for exactly these rules.
std::optional<Model> find_shipped_model(const Rules& rules);
// Or else the one whose rules are nearest.
Model nearest_shipped_model(const Rules& rules);

}  // namespace ninuki
