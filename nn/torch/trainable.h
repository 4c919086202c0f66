#pragma once

#include <torch/nn/module.h>

#include <memory>
#include <span>

#include "core/board.h"
#include "nn/model/model.h"
#include "nn/torch/placement.h"

namespace ninuki {

// In float32, on the module's device.
struct Prediction {
  at::Tensor policy;  // [boards, kMaxPoints] logits; very low where a point is not empty.
  at::Tensor value;   // [boards] logits of the chance that the side to move wins.
};

inline constexpr float kNotEmptyLogit = -1e4F;

// A network that LibTorch can train. Its parameters are a model's tensors.
class Trainable : public torch::nn::Module {
 public:
  Trainable(const Tensors& weights, const Placement& placement);

  // The boards must be of one size. Several threads may call at once.
  Prediction forward(std::span<const Board> boards) const;

  const Placement& placement() const { return placement_; }
  // By the tensors' names in a model file.
  const std::map<std::string, at::Tensor>& weights() const { return weights_; }

 protected:
  virtual Prediction predict(std::span<const Board> boards) const = 0;

  const at::Tensor& weight(const std::string& name) const { return weights_.at(name); }
  at::Tensor placed(const at::Tensor& tensor) const { return tensor.to(placement_.device); }
  // [kContexts, kContextInputs].
  const at::Tensor& all_contexts() const { return all_contexts_; }
  // From pooled features, and each board's number of a context.
  at::Tensor value_head(const at::Tensor& pooled, const at::Tensor& contexts) const;

 private:
  Placement placement_;
  std::map<std::string, at::Tensor> weights_;
  at::Tensor all_contexts_;
};

enum class TrunkKernels : uint8_t {
  kFused,     // Our own, for float32 on the CPU.
  kLibTorch,  // LibTorch's operators alone: the reference, and what a GPU runs.
};

std::unique_ptr<Trainable> make_pattern_module(const Model& model,
                                               TrunkKernels kernels = TrunkKernels::kFused,
                                               const Placement& placement = {});
std::unique_ptr<Trainable> make_tower_module(const Model& model, const Placement& placement = {});
// Whichever the model is, with the fastest kernels for the placement.
std::unique_ptr<Trainable> make_module(const Model& model, const Placement& placement);

// Both copy.
at::Tensor to_torch(const Tensor& tensor);
Tensor from_torch(const at::Tensor& tensor);

}  // namespace ninuki
