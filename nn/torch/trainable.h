#pragma once

#include <torch/nn/module.h>

#include <memory>
#include <span>

#include "core/board.h"
#include "nn/model.h"

namespace ninuki {

struct Prediction {
  at::Tensor policy;  // [boards, kMaxPoints] logits; very low where a point is not empty.
  at::Tensor value;   // [boards] logits of the chance that the side to move wins.
};

// A network that LibTorch can train. Its parameters are a model's tensors.
class Trainable : public torch::nn::Module {
 public:
  explicit Trainable(const Tensors& weights);

  virtual Prediction forward(std::span<const Board> boards) = 0;

  // By the tensors' names in a model file.
  const std::map<std::string, at::Tensor>& weights() const { return weights_; }

 protected:
  const at::Tensor& weight(const std::string& name) const { return weights_.at(name); }

 private:
  std::map<std::string, at::Tensor> weights_;
};

enum class TrunkKernels : uint8_t {
  kFused,     // Our own, for the CPU.
  kLibTorch,  // LibTorch's operators alone: the reference.
};

std::unique_ptr<Trainable> make_pattern_module(const Model& model,
                                               TrunkKernels kernels = TrunkKernels::kFused);

// Both copy.
at::Tensor to_torch(const Tensor& tensor);
Tensor from_torch(const at::Tensor& tensor);

}  // namespace ninuki
