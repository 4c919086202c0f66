#include "nn/network.h"
#include "nn/torch/trainable.h"
#include "tests/nn/noisy_model.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

class PatternModule : public ::testing::TestWithParam<Shape> {};
INSTANTIATE_TEST_SUITE_P(
    , PatternModule,
    ::testing::Values(
        Shape{.channels = 32, .blocks = 4, .hidden = 16, .dilation = 3},
        Shape{.channels = 64, .blocks = 3, .hidden = 16, .architecture = Architecture::kGated},
        Shape{
            .blocks = 1, .hidden = 16, .architecture = Architecture::kGated, .broadcasts = false}));

TEST_P(PatternModule, TheEvaluatorsMatchLibTorchsForwardPass) {
  for (const int size : {9, 19}) {
    Random random(size);
    const Model model = noisy_model({.size = size}, GetParam());
    const std::vector<Board> boards = lively_positions(model.rules, 2, random);
    const Prediction expected =
        make_pattern_module(model, TrunkKernels::kLibTorch)->forward(boards);
    const Tensor logits = from_torch(expected.policy);
    const Tensor values = from_torch((expected.value / 2).tanh());
    for (const auto& [arithmetic, tolerance] : {std::pair(Arithmetic::kPlain, 1e-4),
                                                {Arithmetic::kFloat, 1e-4},
                                                {Arithmetic::kInteger, 0.08}}) {
      const std::unique_ptr<Evaluator> evaluator =
          make_network(model, arithmetic)->make_evaluator();
      Evaluation evaluation;
      for (size_t i = 0; i < boards.size(); ++i) {
        evaluator->evaluate_one(boards[i], evaluation);
        ASSERT_NEAR(evaluation.value, values.values[i], tolerance);
        const auto ours = evaluation.all_logits();
        for (const Point move : boards[i].legal_moves()) {
          ASSERT_NEAR(ours[move.index()], logits.values[i * kMaxPoints + move.index()], tolerance);
        }
      }
    }
  }
}

TEST_P(PatternModule, FusedGradientsMatchAutograds) {
  Random random(7);
  const Model model = noisy_model({}, GetParam());
  const std::vector<Board> boards = lively_positions(model.rules, 1, random);
  const auto after_backward = [&](TrunkKernels kernels) {
    std::unique_ptr<Trainable> module = make_pattern_module(model, kernels);
    const Prediction prediction = module->forward(boards);
    (prediction.policy.softmax(1).square().sum() * 100 + prediction.value.sin().sum()).backward();
    return module;
  };
  const auto fused = after_backward(TrunkKernels::kFused);
  const auto reference = after_backward(TrunkKernels::kLibTorch);
  for (const auto& [name, weight] : reference->weights()) {
    const auto size = weight.grad().norm().item<double>();
    EXPECT_GT(size, 0) << name;
    EXPECT_LT((fused->weights().at(name).grad() - weight.grad()).norm().item<double>(), 2e-3 * size)
        << name;
  }
}

}  // namespace
}  // namespace ninuki::testing
