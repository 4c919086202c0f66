#include "analysis/wording/calibration.h"

#include <gtest/gtest.h>

namespace ninuki {
namespace {

TEST(Calibration, BothSidesAddUpAndABetterValueNeverReadsWorse) {
  for (int step = -1000; step < 1000; ++step) {
    const float value = static_cast<float>(step) / 1000;
    EXPECT_NEAR(calibrated_win_rate(value) + calibrated_win_rate(-value), 1, 1e-9) << value;
    EXPECT_LE(calibrated_win_rate(value), calibrated_win_rate(value + 0.001F)) << value;
  }
}

TEST(Calibration, AnEdgeInSelfPlayIsMuchMoreBetweenStrongPlayers) {
  EXPECT_EQ(calibrated_win_rate(0), 0.5);
  EXPECT_NEAR(calibrated_win_rate(0.1F), 0.634, 0.001);
  EXPECT_NEAR(calibrated_win_rate(0.3F), 0.841, 0.001);
  EXPECT_NEAR(calibrated_win_rate(0.6F), 0.970, 0.001);
}

TEST(Calibration, AnEstimateNeverReadsAsCertain) {
  EXPECT_EQ(calibrated_win_rate(0.99999F), 0.999);
  EXPECT_EQ(calibrated_win_rate(-0.99999F), 0.001);
  EXPECT_EQ(calibrated_win_rate(1), 1);
  EXPECT_EQ(calibrated_win_rate(-1), 0);
}

}  // namespace
}  // namespace ninuki
