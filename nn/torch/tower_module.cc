#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>

#include "nn/pattern/pattern_input.h"
#include "nn/torch/trainable.h"

namespace ninuki {
namespace {

// `matrix` is [3 x 3 x inputs, outputs].
at::Tensor convolve(const at::Tensor& image, const at::Tensor& matrix,
                    const std::optional<at::Tensor>& bias = {}) {
  const at::Tensor kernel = matrix.view({3, 3, -1, matrix.size(1)}).permute({3, 2, 0, 1});
  return at::conv2d(image, kernel.contiguous(at::MemoryFormat::ChannelsLast), bias, 1, 1);
}

// [boards, channels, size, size] as [boards, points, channels], which is how it lies in memory.
at::Tensor by_point(const at::Tensor& image) { return image.permute({0, 2, 3, 1}).flatten(1, 2); }

at::Tensor pool(const at::Tensor& image) {
  const at::Tensor points = by_point(image);
  return at::cat({points.mean(1), points.amax(1)}, 1);
}

at::Tensor at_every_point(const at::Tensor& features) { return features.unsqueeze(2).unsqueeze(3); }

// Own stones, the foe's, and empty points. Beyond the edge all three are zero.
at::Tensor planes_of(std::span<const Board> boards) {
  const int size = boards.front().rules().size;
  const at::Tensor planes = at::empty({std::ssize(boards), size, size, kTowerPlanes});
  auto* next = planes.data_ptr<float>();
  for (const Board& board : boards) {
    for (int y = 0; y < size; ++y) {
      const Line::View row = board.grid().row(y, board.to_move());
      for (int x = 0; x < size; ++x) {
        for (const uint32_t mask : {row.own, row.foe, row.empty}) {
          *next++ = static_cast<float>(mask >> x & 1);
        }
      }
    }
  }
  return planes.permute({0, 3, 1, 2});
}

at::Tensor contexts_of(std::span<const Board> boards) {
  at::Tensor contexts = at::empty({std::ssize(boards)}, at::kLong);
  std::ranges::transform(boards, contexts.data_ptr<int64_t>(), context_of);
  return contexts;
}

// [boards, size, size] as [boards, kMaxPoints].
at::Tensor on_largest_board(const at::Tensor& logits) {
  const int64_t margin = kMaxSize - logits.size(1);
  return at::constant_pad_nd(logits, {0, margin, 0, margin}, kNotEmptyLogit).flatten(1);
}

class TowerModule : public Trainable {
 public:
  TowerModule(const Model& model, const Placement& placement)
      : Trainable(model.weights, placement), blocks_(model.shape.blocks) {}

 protected:
  Prediction predict(std::span<const Board> boards) const override {
    const at::Tensor planes = placed(planes_of(boards));
    const at::Tensor contexts = placed(contexts_of(boards));
    const at::Tensor context = all_contexts().index_select(0, contexts).mm(weight("trunk.context"));
    at::Tensor features =
        convolve(planes, weight("tower.stem")).add_(at_every_point(context)).relu_();
    for (int block = 0; block < blocks_; ++block) features = residual_block(features, block);

    const at::Tensor is_empty = planes.select(1, 2);
    const at::Tensor logits = by_point(features).matmul(weight("policy.weight")).to(at::kFloat);
    return {.policy = on_largest_board(logits.view_as(is_empty) + kNotEmptyLogit * (1 - is_empty)),
            .value = value_head(pool(features), contexts)};
  }

 private:
  // The pooled features tell every point how the whole board stands.
  at::Tensor residual_block(const at::Tensor& features, int block) const {
    const auto part = [&](const char* name) { return weight(name)[block]; };
    const at::Tensor global = pool(features).mm(part("tower.pooled"));
    const at::Tensor inner = convolve(features, part("tower.first"), part("tower.first_bias"))
                                 .add_(at_every_point(global))
                                 .relu_();
    return convolve(inner, part("tower.second"), part("tower.second_bias")).add_(features).relu_();
  }

  int blocks_;
};

}  // namespace

std::unique_ptr<Trainable> make_tower_module(const Model& model, const Placement& placement) {
  return std::make_unique<TowerModule>(model, placement);
}

}  // namespace ninuki
