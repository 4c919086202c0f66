#include "nn/torch/tower.h"

#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>

#include <cmath>
#include <vector>

namespace ninuki {
namespace {

constexpr int kPlanes = 3;  // Own stones, the foe's, and empty points.

// Batch norm is taken as folded into the weights, as it would be for play.
class Convolution {
 public:
  Convolution(int inputs, int outputs, int side)
      : weights_(at::randn({outputs, inputs, side, side})
                     .div(side * std::sqrt(inputs))
                     .contiguous(at::MemoryFormat::ChannelsLast)),
        bias_(at::zeros({outputs})),
        padding_(side / 2) {}

  at::Tensor operator()(const at::Tensor& image) const {
    return at::conv2d(image, weights_, bias_, 1, padding_);
  }

 private:
  at::Tensor weights_;
  at::Tensor bias_;
  int64_t padding_;
};

class Tower : public Evaluator {
 public:
  Tower(int blocks, int channels) : stem_(kPlanes, channels, 3), heads_(channels, 2, 1) {
    for (int i = 0; i < 2 * blocks; ++i) layers_.emplace_back(channels, channels, 3);
  }

  int preferred_batch() const override { return 32; }

  void evaluate(std::span<const Request> requests) override {
    at::set_num_threads(1);
    const c10::InferenceMode no_gradients;
    at::Tensor features = stem_(planes_of(requests)).relu_();
    for (size_t i = 0; i < layers_.size(); i += 2) {
      features = layers_[i + 1](layers_[i](features).relu_()).add_(features).relu_();
    }
    const at::Tensor heads = heads_(features).flatten(2).contiguous();
    const at::Tensor values = heads.select(1, 1).mean(1).tanh();
    for (size_t i = 0; i < requests.size(); ++i) {
      Evaluation& result = *requests[i].result;
      result.value = values.data_ptr<float>()[i];
      result.count = 0;
      for (const Point move : requests[i].board->legal_moves()) {
        result.points[result.count] = move;
        result.logits[result.count++] = heads.data_ptr<float>()[2 * i * kMaxPoints + move.index()];
      }
    }
  }

 private:
  static at::Tensor planes_of(std::span<const Request> requests) {
    const at::Tensor planes = at::zeros({std::ssize(requests), kMaxSize, kMaxSize, kPlanes});
    auto* next = planes.data_ptr<float>();
    for (const Request& request : requests) {
      for (int index = 0; index < kMaxPoints; ++index) {
        const Point point = Point::from_index(index);
        const Line::View row = request.board->grid().row(point.y(), request.board->to_move());
        for (const uint32_t mask : {row.own, row.foe, row.empty}) {
          *next++ = static_cast<float>(mask >> point.x() & 1);
        }
      }
    }
    return planes.permute({0, 3, 1, 2});
  }

  Convolution stem_;
  std::vector<Convolution> layers_;
  Convolution heads_;
};

}  // namespace

std::unique_ptr<Evaluator> make_untrained_tower(int blocks, int channels) {
  return std::make_unique<Tower>(blocks, channels);
}

}  // namespace ninuki
