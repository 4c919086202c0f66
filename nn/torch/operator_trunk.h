#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "nn/pattern/pattern_input.h"

namespace ninuki {

// For each distance, which points hear which along each line. It is worth making only once.
at::Tensor message_paths();

// The trunk in LibTorch's own operators, on the whole board with the far points held at zero.
// `context` is [boards, channels]. It returns the logits by point, and the pooled features.
std::vector<at::Tensor> operator_trunk(const Shape& shape,
                                       const std::map<std::string, at::Tensor>& weights,
                                       std::span<const PatternInput> inputs,
                                       const at::Tensor& table, const at::Tensor& context,
                                       const at::Tensor& paths);

}  // namespace ninuki
