#include "nn/torch/trainable.h"

#include <algorithm>

#include "nn/pattern/pattern_input.h"

namespace ninuki {

Trainable::Trainable(const Tensors& weights, const Placement& placement) : placement_(placement) {
  for (const auto& [name, tensor] : weights) {
    std::string without_dots = name;  // LibTorch keeps dots for nested modules.
    std::ranges::replace(without_dots, '.', '_');
    weights_[name] = register_parameter(without_dots, placed(to_torch(tensor)));
  }
  Tensor contexts = {.shape = {kContexts, kContextInputs}};
  for (int context = 0; context < kContexts; ++context) {
    std::ranges::copy(context_inputs(context), std::back_inserter(contexts.values));
  }
  all_contexts_ = placed(to_torch(contexts));
}

Prediction Trainable::forward(std::span<const Board> boards) const {
  const Autocast precision(placement_);
  const Prediction prediction = predict(boards);
  return {.policy = prediction.policy.to(at::kFloat), .value = prediction.value.to(at::kFloat)};
}

std::unique_ptr<Trainable> make_module(const Model& model, const Placement& placement) {
  if (model.shape.architecture == Architecture::kTower) return make_tower_module(model, placement);
  const bool can_fuse = placement.device.is_cpu() && !placement.is_mixed;
  return make_pattern_module(model, can_fuse ? TrunkKernels::kFused : TrunkKernels::kLibTorch,
                             placement);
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
