#include <ATen/Context.h>

#include "nn/torch/trainable.h"
#include "tests/nn/noisy_model.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

// Each weight's gradient, and then the outputs, on the CPU.
std::map<std::string, at::Tensor> pass_on(const Placement& placement, const Model& model,
                                          std::span<const Board> boards) {
  const auto module = make_module(model, placement);
  const Prediction prediction = module->forward(boards);
  const at::Tensor priors = prediction.policy.softmax(1);
  (priors.square().sum() * 100 + prediction.value.sum()).backward();
  std::map<std::string, at::Tensor> found;
  for (const auto& [name, weight] : module->weights()) found[name] = weight.grad().cpu();
  found["priors"] = priors.detach().cpu();
  found["values"] = prediction.value.detach().cpu();
  return found;
}

TEST(Gpu, AllArchitecturesGiveTheOutputsAndGradientsOfTheCpu) {
  if (!at::hasCUDA()) GTEST_SKIP() << "no GPU is visible; see docs/scaling.md";
  Random random(3);
  const std::vector<Board> boards = lively_positions({}, 2, random);
  for (const Architecture architecture :
       {Architecture::kTower, Architecture::kGated, Architecture::kPattern}) {
    const Model model = noisy_model({}, {.blocks = 2, .hidden = 16, .architecture = architecture});
    const auto expected = pass_on({}, model, boards);
    for (const auto& [placement, tolerance] :
         {std::pair(Placement{.device = c10::kCUDA}, 0.02), {Placement::on(Device::kCuda), 0.2}}) {
      for (const auto& [name, found] : pass_on(placement, model, boards)) {
        const at::Tensor& exact = expected.at(name);
        EXPECT_LT(((found - exact).norm() / exact.norm()).item<double>(), tolerance)
            << name << " of architecture " << static_cast<int>(architecture);
      }
    }
  }
}

}  // namespace
}  // namespace ninuki::testing
