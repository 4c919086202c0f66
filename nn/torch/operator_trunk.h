#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "nn/pattern/pattern_input.h"

namespace ninuki {

// The trunk in LibTorch's own operators, on the whole board with the far points held at zero.
// `context` is [boards, channels]. It returns the logits by point, and the pooled features.
std::vector<at::Tensor> operator_trunk(const Shape& shape,
                                       const std::map<std::string, at::Tensor>& weights,
                                       std::span<const PatternInput> inputs,
                                       const at::Tensor& table, const at::Tensor& context);

}  // namespace ninuki
