#pragma once

#include <span>

namespace ninuki {

// Adds `in` times a row-major matrix to `out`. Eigen's products add in an order that depends on the
// instruction set. This does not, so that a search is the same on every machine.
void add_row_product(std::span<const float> in, const float* matrix, std::span<float> out);

}  // namespace ninuki
