#include "training/learner/learner.h"

#include "core/notation.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

Model small_model() {
  return Model::random({}, {.blocks = 2, .hidden = 8, .architecture = Architecture::kGated}, 1);
}

std::vector<Sample> one_lesson() {
  return {{.board = board_of("K10 L9"), .policy = {MoveShare::of(parse_point("L10"), 1)}}};
}

TEST(Learner, AFarLogitThatHasSunkRisesAgain) {
  Model model = small_model();
  model.weights["policy.far"].values[0] = -37;
  Learner learner(model, {.average_steps = 1});
  for (int step = 0; step < 100; ++step) learner.step(one_lesson(), step, step);
  // Without the floor its gradient would be far below the optimizer's epsilon.
  EXPECT_GT(learner.averaged_weights().at("policy.far").values[0], -36.5);
}

TEST(Learner, CountsTheUnitsThatNeverFire) {
  Model model = small_model();
  std::ranges::fill(model.weights["trunk.message"].values, 0);
  std::vector<float>& biases = model.weights["trunk.message_bias"].values;
  std::ranges::fill(biases, 1);
  std::fill_n(biases.begin(), 16, -1);
  Learner learner(model, {});
  learner.step(one_lesson(), 0, 0);
  EXPECT_DOUBLE_EQ(learner.dead_units(), 16.0 / 64);
}

TEST(Learner, AnAnnealedStepMovesNothing) {
  const Model model = small_model();
  Learner learner(model, {});
  learner.step(one_lesson(), 0, 0, 1, /*annealing=*/0);
  EXPECT_EQ(learner.state().at("weight/policy.weight").values,
            model.weights.at("policy.weight").values);
}

}  // namespace
}  // namespace ninuki::testing
