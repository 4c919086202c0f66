#include "nn/torch/heads.h"

namespace ninuki {

at::Tensor Trainable::value_head(const at::Tensor& pooled, const at::Tensor& contexts) const {
  const at::Tensor normed = at::layer_norm(pooled, {pooled.size(1)}, {}, {}, kNormEpsilon);
  const at::Tensor context = all_contexts_.index_select(0, contexts).mm(weight("value.context"));
  const at::Tensor hidden = at::addmm(context, normed, weight("value.hidden"));
  return at::leaky_relu(hidden, kLeak).matmul(weight("value.out")) + weight("value.out_bias");
}

BatchLosses losses_of(const Prediction& prediction, const Targets& targets, double value_weight) {
  // The share of each policy target that is spread over all empty points. Without it, the logits of
  // moves that are never tried sink for ever, and so they never are.
  constexpr double kPolicyFloor = 5e-4;
  const at::Tensor surprise = -prediction.policy.log_softmax(1);
  const at::Tensor is_empty = (prediction.policy > kNotEmptyLogit / 2).to(at::kFloat);
  const at::Tensor uniform = (surprise * (is_empty / is_empty.sum(1, true))).sum();
  const at::Tensor policy = (surprise * targets.policy).sum();
  const at::Tensor value = at::binary_cross_entropy_with_logits(
      prediction.value, targets.win_chance, {}, {}, at::Reduction::Sum);
  return {policy, value, policy + kPolicyFloor * uniform + value_weight * value};
}

}  // namespace ninuki
