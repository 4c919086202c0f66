#pragma once

#include <memory>
#include <span>

#include "nn/model/model.h"
#include "nn/pattern/kernel_support.h"
#include "nn/pattern/trunk.h"

// The network in plain Eigen: the layers that run once for each model or position, and a trunk
// that is the reference for the fast ones.
namespace ninuki {

// The mapping's output for every pattern: [kTableRows, Shape::table_width].
Aligned<float> bake_pattern_table(const Model& model);
// A matrix of context weights applied to every context: [kContexts, outputs].
Aligned<float> bake_context_table(const Tensor& weights);

class ValueHead {
 public:
  explicit ValueHead(const Model& model);

  // From -1 to 1. `pooled` is used as scratch space.
  float run(std::span<float> pooled, int context) const;

 private:
  Tensor hidden_;
  Aligned<float> context_;
  Tensor out_;
  float out_bias_;
};

// The weights must outlive it.
std::unique_ptr<Trunk> make_plain_trunk(const Shape& shape, const TrunkWeights& weights);

}  // namespace ninuki
