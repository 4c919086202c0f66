#include "training/learner/learner.h"

#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "nn/torch/heads.h"

namespace ninuki {
namespace {

constexpr double kWarmUpSteps = 30;
constexpr double kGradientLimit = 2;
constexpr double kMomentum = 0.9;
constexpr double kSquareDecay = 0.99;
// A smaller share of a batch is not worth a thread.
constexpr int64_t kLeastSamplesPerThread = 16;

// A tensor, with what the optimizer remembers of it.
struct Parameter {
  at::Tensor weight;
  at::Tensor momentum;
  at::Tensor square;
  at::Tensor average;
  bool is_hidden_matrix;
  bool is_unit_bias;
};

// Muon (Jordan and others, 2024): a few Newton-Schulz steps bring all of a matrix's singular
// values near 1, so that weak directions learn as fast as strong ones.
at::Tensor orthogonalized(const at::Tensor& matrices) {
  const bool is_tall = matrices.size(-2) > matrices.size(-1);
  at::Tensor x = is_tall ? matrices.mT() : matrices;
  x = x.reshape({-1, x.size(-2), x.size(-1)});
  x = x / (x.square().sum({1, 2}, true).sqrt() + 1e-12);
  for (int i = 0; i < 5; ++i) {
    const at::Tensor gram = x.bmm(x.mT());
    x = at::baddbmm(x, at::baddbmm(gram, gram, gram, -4.7750, 2.0315), x, 3.4445);
  }
  return (is_tall ? x.mT() : x).reshape_as(matrices);
}

void update(Parameter& parameter, const at::Tensor& gradient, const LearnerConfig& config,
            double rate, int64_t steps) {
  parameter.momentum.lerp_(gradient, 1 - kMomentum);
  parameter.square.mul_(kSquareDecay).addcmul_(gradient, gradient, 1 - kSquareDecay);
  // Biases and the far logit have no scale to keep small.
  if (parameter.weight.dim() > 1) parameter.weight.mul_(1 - rate * config.weight_decay);
  if (config.optimizer == Optimizer::kMuon && parameter.is_hidden_matrix) {
    const auto longer = static_cast<double>(std::max(gradient.size(-2), gradient.size(-1)));
    const double size_of_adam_step = 0.2 * std::sqrt(longer);
    parameter.weight.add_(orthogonalized(gradient.lerp(parameter.momentum, kMomentum)),
                          -rate * size_of_adam_step);
    return;
  }
  const auto unbias = [steps](double decay) { return 1 - std::pow(decay, steps); };
  parameter.weight.addcdiv_(parameter.momentum,
                            parameter.square.div(unbias(kSquareDecay)).sqrt_().add_(1e-8),
                            -rate / unbias(kMomentum));
}

BatchLosses losses_on_batch(const Trainable& module, std::span<const Sample> batch,
                            double value_weight) {
  const int64_t count = std::ssize(batch);
  const at::Tensor policy = at::zeros({count, kMaxPoints});
  const at::Tensor win_chance = at::empty({count});
  auto* shares = policy.data_ptr<float>();
  auto* chance = win_chance.data_ptr<float>();
  std::vector<Board> boards;
  boards.reserve(count);
  for (const Sample& sample : batch) {
    boards.push_back(sample.board);
    for (const MoveShare& target : sample.policy) shares[target.move.index()] = target.fraction();
    shares += kMaxPoints;
    *chance++ = (sample.value + 1) / 2;
  }
  const c10::Device device = module.placement().device;
  return losses_of(module.forward(boards), {policy.to(device), win_chance.to(device)},
                   value_weight);
}

// Of the batch's mean loss, in the order of the module's weights. Then the sums of its policy and
// value losses.
std::vector<at::Tensor> gradients_of(const Trainable& module, std::span<const Sample> batch,
                                     double value_weight, int threads) {
  std::vector<at::Tensor> weights;
  for (const auto& [name, weight] : module.weights()) weights.push_back(weight);
  const int64_t count = std::ssize(batch);
  const int64_t most = module.placement().device.is_cpu() ? threads : 1;
  const int thread_count =
      static_cast<int>(std::clamp<int64_t>(count / kLeastSamplesPerThread, 1, most));
  std::vector<std::vector<at::Tensor>> parts(thread_count);
  run_on_threads(thread_count, [&](int thread) {
    at::set_num_threads(1);  // The count belongs to the thread, and steps move between threads.
    const int64_t first = count * thread / thread_count;
    const auto share = batch.subspan(first, count * (thread + 1) / thread_count - first);
    const BatchLosses losses = losses_on_batch(module, share, value_weight);
    parts[thread] = torch::autograd::grad({losses.total / count}, weights);
    parts[thread].insert(parts[thread].end(), {losses.policy.detach(), losses.value.detach()});
    return false;
  });
  std::vector<at::Tensor>& sums = parts.front();
  for (const std::vector<at::Tensor>& part : std::span(parts).subspan(1)) {
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = sums[i] + part[i];
  }
  return sums;
}

}  // namespace

struct Learner::Parts {
  LearnerConfig config;
  std::unique_ptr<Trainable> module;
  std::map<std::string, Parameter> parameters;
  double dead_units = NAN;
};

Learner::Learner(const Model& model, const LearnerConfig& config, const Tensors& state,
                 Device device)
    : parts_(std::make_unique<Parts>(config, make_module(model, Placement::on(device)))) {
  at::set_num_threads(1);
  const at::NoGradGuard no_gradients;
  for (const TensorSpec& spec : tensor_specs(model.shape)) {
    const at::Tensor& weight = parts_->module->weights().at(spec.name);
    const Parameter parameter{.weight = weight,
                              .momentum = at::zeros_like(weight),
                              .square = at::zeros_like(weight),
                              .average = weight.clone(),
                              .is_hidden_matrix = spec.is_hidden_matrix,
                              .is_unit_bias = spec.is_unit_bias};
    parts_->parameters[spec.name] = parameter;
    if (state.empty()) continue;
    const auto restore = [&](const at::Tensor& tensor, const std::string& kind) {
      const auto found = state.find(kind + spec.name);
      if (found == state.end() || found->second.shape != spec.shape) {
        throw UserError("the tensor {}{} is missing or has the wrong shape", kind, spec.name);
      }
      tensor.copy_(to_torch(found->second));
    };
    restore(parameter.weight, "weight/");
    restore(parameter.momentum, "momentum/");
    restore(parameter.square, "square/");
  }
}

Learner::~Learner() = default;

Losses Learner::step(std::span<const Sample> batch, int64_t steps_before, int64_t age, int threads,
                     double annealing) {
  at::set_num_threads(1);
  const LearnerConfig& config = parts_->config;
  std::vector<at::Tensor> gradients =
      gradients_of(*parts_->module, batch, config.value_weight, threads);
  const Losses losses = {.policy = gradients.end()[-2].item<double>(),
                         .value = gradients.back().item<double>(),
                         .policy_count = std::ranges::count_if(
                             batch, [](const Sample& sample) { return !sample.policy.empty(); }),
                         .value_count = std::ssize(batch)};
  gradients.resize(gradients.size() - 2);

  const at::NoGradGuard no_gradients;
  at::Tensor sum_of_squares = at::zeros({}, gradients.front().options());
  for (const at::Tensor& gradient : gradients) sum_of_squares += gradient.square().sum();
  const auto squares = sum_of_squares.item<double>();
  if (!std::isfinite(losses.policy + losses.value + squares)) {
    throw std::runtime_error("the loss is not finite; resume with a lower learner.learning_rate");
  }
  const double clip = std::min(1.0, kGradientLimit / std::sqrt(squares));
  const auto steps = static_cast<double>(steps_before + 1);
  const double rate = annealing * config.learning_rate * std::min(1.0, steps / kWarmUpSteps) /
                      std::sqrt(1 + static_cast<double>(age) / config.decay_steps);
  // A young model changes fast, so its average must be short.
  const double horizon = std::min<double>(config.average_steps, 1 + static_cast<double>(age) / 32);
  for (size_t i = 0; auto& [name, parameter] : parts_->parameters) {
    const at::Tensor& gradient = gradients[i++];
    if (parameter.is_unit_bias) parts_->dead_units = gradient.eq(0).mean(at::kFloat).item<double>();
    update(parameter, gradient * clip, config, rate, steps_before + 1);
    parameter.average.lerp_(parameter.weight, 1 / horizon);
  }
  return losses;
}

Tensors Learner::averaged_weights() const {
  Tensors weights;
  for (const auto& [name, parameter] : parts_->parameters) {
    weights[name] = from_torch(parameter.average);
  }
  return weights;
}

double Learner::dead_units() const { return parts_->dead_units; }

Tensors Learner::state() const {
  Tensors state;
  for (const auto& [name, parameter] : parts_->parameters) {
    state["weight/" + name] = from_torch(parameter.weight);
    state["momentum/" + name] = from_torch(parameter.momentum);
    state["square/" + name] = from_torch(parameter.square);
  }
  return state;
}

}  // namespace ninuki
