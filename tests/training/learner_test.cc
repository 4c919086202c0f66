#include "training/learner.h"

#include "core/notation.h"
#include "nn/network.h"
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

TEST(Learner, MovesThatAreNeverTaughtKeepAChance) {
  Model model = small_model();
  model.weights["policy.far"].values[0] = -37;
  Learner learner(model, {.learning_rate = 0.1, .average_steps = 1});
  for (int step = 0; step < 300; ++step) learner.step(one_lesson(), step, step);
  model.weights = learner.averaged_weights();
  Evaluation evaluation;
  make_network(model)->make_evaluator()->evaluate_one(one_lesson()[0].board, evaluation);
  const float taught = evaluation.all_logits()[parse_point("L10").index()];
  EXPECT_EQ(taught, std::ranges::max(evaluation.all_logits()));
  EXPECT_LT(taught - evaluation.far_logit, 20);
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
