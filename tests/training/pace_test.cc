#include "training/loop/pace.h"

#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr LearnerConfig kConfig = {.batch = 100, .reuse = 4};
constexpr int64_t kGeneration = 5000;

// The learner takes one step a tick. Workers play `surplus` times what that needs at a factor of 1.
double reuse_with(Surplus policy, double surplus) {
  Pace pace(kConfig);
  double positions = 0;
  double samples = 0;
  int64_t fresh = 0;
  for (int tick = 0; tick < 100'000; ++tick) {
    auto played =
        static_cast<int64_t>(25 * surplus / (policy == Surplus::kDeeper ? pace.visit_factor() : 1));
    if (policy == Surplus::kPause && pace.is_behind()) played = 0;
    pace.add_positions(played, kGeneration);
    fresh += played;
    positions += static_cast<double>(played);
    if (pace.step_is_due()) {
      pace.count_step();
      samples += kConfig.batch;
    }
    if (fresh >= kGeneration && !pace.owes_this_generation(kGeneration)) {
      pace.count_generation();
      fresh = 0;
    }
  }
  return samples / positions;
}

TEST(Pace, DeeperSearchesAndPausesKeepTheReuseThatASurplusWouldCut) {
  EXPECT_NEAR(reuse_with(Surplus::kLessReuse, 8), 0.5, 0.01);
  EXPECT_NEAR(reuse_with(Surplus::kPause, 8), 4, 0.05);
  EXPECT_NEAR(reuse_with(Surplus::kDeeper, 8), 4, 0.4);
  EXPECT_NEAR(reuse_with(Surplus::kDeeper, 0.5), 4, 0.01);
}

TEST(Pace, ALearnerThatIsBehindAlwaysHasAStepToTake) {
  Random random(1);
  Pace pace({.batch = 512, .reuse = 0.5});
  for (int turn = 0; turn < 10'000; ++turn) {
    if (!pace.is_behind()) pace.add_positions(random.below(3000), random.between(100, 20'000));
    ASSERT_TRUE(!pace.is_behind() || pace.step_is_due());
    if (pace.step_is_due() && random.chance(0.5)) pace.count_step();
  }
}

}  // namespace
}  // namespace ninuki::testing
