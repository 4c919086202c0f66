#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>

#include <cmath>

#include "nn/batching.h"
#include "nn/libtorch_port.h"
#include "nn/torch/trainable.h"

namespace ninuki {
namespace {

constexpr Batching kOnGpu = {.batch = 256, .per_thread = 128};

void run_batch(const Trainable& module, std::span<const Evaluator::Request> requests) {
  at::set_num_threads(1);  // Each searcher has one core.
  const c10::InferenceMode no_gradients;
  std::vector<Board> boards;
  boards.reserve(requests.size());
  for (const Evaluator::Request& request : requests) boards.push_back(*request.board);
  const Prediction prediction = module.forward(boards);
  const Tensor policy = from_torch(prediction.policy);
  const Tensor value = from_torch(prediction.value);

  for (size_t i = 0; i < requests.size(); ++i) {
    Evaluation& result = *requests[i].result;
    result.value = std::tanh(value.values[i] / 2);
    result.far_logit = kNotEmptyLogit;
    result.count = 0;
    float sum = value.values[i];
    for (int index = 0; index < kMaxPoints; ++index) {
      const Point point = Point::from_index(index);
      if ((boards[i].grid().row(point.y()).empty >> point.x() & 1) == 0) continue;
      result.points[result.count] = point;
      sum += result.logits[result.count++] = policy.values[i * kMaxPoints + index];
    }
    if (!std::isfinite(sum)) throw std::runtime_error("the network's output is not finite");
  }
}

}  // namespace

std::shared_ptr<const Network> make_tower_network(const Model& model, Device device) {
  const Placement placement = Placement::on(device);
  const std::shared_ptr<const Trainable> module = make_tower_module(model, placement);
  return make_batching_network(placement.device.is_cuda() ? kOnGpu : Batching(),
                               [module](auto requests) { run_batch(*module, requests); });
}

}  // namespace ninuki
