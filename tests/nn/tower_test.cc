#include <latch>
#include <thread>

#include "base/error.h"
#include "nn/batching.h"
#include "nn/network.h"
#include "nn/torch/trainable.h"
#include "tests/nn/noisy_model.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr Shape kTower = {.blocks = 2, .hidden = 16, .architecture = Architecture::kTower};

std::vector<Evaluation> evaluate_all(Evaluator& evaluator, std::span<const Board> boards) {
  std::vector<Evaluation> results(boards.size());
  std::vector<Evaluator::Request> requests(boards.size());
  for (size_t i = 0; i < boards.size(); ++i) requests[i] = {&boards[i], &results[i]};
  evaluator.evaluate(requests);
  return results;
}

TEST(Tower, ItsEvaluatorAgreesWithItsModuleInAnyBatchOfAnySizes) {
  Random random(1);
  const Model model = Model::decode(noisy_model({}, kTower).encode());
  ASSERT_EQ(model.shape, kTower);
  std::vector<Board> boards = lively_positions({.size = 9}, 1, random);
  boards.insert(boards.begin() + 3, board_of("K10 A19 T1"));
  const auto results = evaluate_all(*make_network(model)->make_evaluator(), boards);
  const auto module = make_tower_module(model);
  for (size_t i = 0; i < boards.size(); ++i) {
    const Prediction alone = module->forward({&boards[i], 1});
    const Tensor policy = from_torch(alone.policy);
    ASSERT_NEAR(results[i].value, std::tanh(alone.value.item<float>() / 2), 1e-4);
    const auto logits = results[i].all_logits();
    for (const Point move : boards[i].legal_moves()) {
      ASSERT_NEAR(logits[move.index()], policy.values[move.index()], 1e-3);
    }
    EXPECT_EQ(std::ranges::count_if(policy.values, [](float logit) { return logit > -1000; }),
              results[i].count);
  }
}

TEST(Tower, GlobalPoolingCarriesAFarStoneToEveryPoint) {
  Model model = noisy_model({}, kTower);
  const auto shift_at_a1 = [&] {
    const std::vector<Board> boards = {board_of("K10 T19"), board_of("K10 L10")};
    const auto results = evaluate_all(*make_network(model)->make_evaluator(), boards);
    return std::abs(results[0].all_logits()[0] - results[1].all_logits()[0]);
  };
  EXPECT_GT(shift_at_a1(), 1e-4);
  std::ranges::fill(model.weights.at("tower.pooled").values, 0);
  EXPECT_LT(shift_at_a1(), 1e-5);
}

// The CPU's autocast stands in for CUDA's.
TEST(MixedPrecision, AllArchitecturesGiveNearlyTheSameGradients) {
  Random random(2);
  const std::vector<Board> boards = lively_positions({.size = 9}, 1, random);
  constexpr Shape kGated = {.blocks = 1, .hidden = 16, .architecture = Architecture::kGated};
  for (const Shape& shape : {kTower, kGated, Shape{.blocks = 2, .hidden = 16}}) {
    const auto gradient = [&](bool is_mixed) {
      const auto module = make_module(noisy_model({.size = 9}, shape), {.is_mixed = is_mixed});
      const Prediction prediction = module->forward(std::span(boards).last(8));
      (prediction.policy.logsumexp(1).sum() + prediction.value.sum()).backward();
      return module->weights().at("trunk.context").grad();
    };
    const at::Tensor exact = gradient(false);
    const auto error = ((gradient(true) - exact).norm() / exact.norm()).item<double>();
    EXPECT_GT(error, 1e-5);
    EXPECT_LT(error, 0.15);
  }
}

TEST(Batching, ThreadsShareABatchAndItsFailure) {
  for (const bool fails : {false, true}) {
    std::vector<size_t> sizes;
    const auto network =
        make_batching_network({.batch = 32, .deadline = std::chrono::hours(1)}, [&](auto requests) {
          sizes.push_back(requests.size());
          if (fails) throw UserError("broken");
          for (const auto& request : requests)
            request.result->count = request.board->stones_played();
        });
    std::latch all_there(3);
    const auto search = [&](const char* moves) {
      const auto evaluator = network->make_evaluator();
      const std::vector<Board> boards(5, board_of(moves));
      all_there.arrive_and_wait();
      const std::string outcome = refusal([&] {
        EXPECT_EQ(evaluate_all(*evaluator, boards).back().count, boards[0].stones_played());
      });
      EXPECT_EQ(outcome, fails ? "broken" : "(accepted)");
    };
    {
      const std::jthread first(search, "K10");
      const std::jthread second(search, "K10 A1");
      search("K10 A1 A2");
    }
    EXPECT_THAT(sizes, ElementsAre(15));
  }
}

TEST(Batching, AThreadGoesAloneAfterTheDeadlineAndLongListsAreCut) {
  const auto network = make_batching_network({.batch = 32}, [](auto) {});
  const auto idle = network->make_evaluator();
  const auto evaluator = network->make_evaluator();
  evaluate_all(*evaluator, std::vector<Board>(1));
  evaluate_all(*evaluator, std::vector<Board>(40));
  EXPECT_EQ(network->batch_counts().positions, 41);
  EXPECT_EQ(network->batch_counts().places, 3 * 32);
}

}  // namespace
}  // namespace ninuki::testing
