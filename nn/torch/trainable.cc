#include "nn/torch/trainable.h"

#include <algorithm>

namespace ninuki {

Trainable::Trainable(const Tensors& weights) {
  for (const auto& [name, tensor] : weights) {
    std::string without_dots = name;  // LibTorch keeps dots for nested modules.
    std::ranges::replace(without_dots, '.', '_');
    weights_[name] = register_parameter(without_dots, to_torch(tensor));
  }
}

at::Tensor to_torch(const Tensor& tensor) {
  at::Tensor copy = at::empty(tensor.shape);
  std::ranges::copy(tensor.values, copy.data_ptr<float>());
  return copy;
}

Tensor from_torch(const at::Tensor& tensor) {
  const at::Tensor dense = tensor.detach().cpu().contiguous();
  const auto* values = dense.data_ptr<float>();
  return {.shape = dense.sizes().vec(), .values = {values, values + dense.numel()}};
}

}  // namespace ninuki
