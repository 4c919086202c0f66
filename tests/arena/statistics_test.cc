#include "arena/match/statistics.h"

#include <numeric>

#include "arena/rating/rating_fit.h"
#include "arena/rating/seed_difference.h"
#include "base/random.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr int kTrials = 2000;

// Two players whose openings favour one colour, more or less, as real ones do.
class SimulatedPlayers {
 public:
  SimulatedPlayers(double elo, double draw_rate) : draw_rate_(draw_rate) {
    // Uneven openings hide part of a difference, so find the one that gives this expected score.
    for (int i = 0; i < 200; ++i) {
      double score = 0;
      for (const double bias : kBiases) score += expected_score(edge_ + bias) / kBiases.size();
      edge_ += 400 * (expected_score(elo) - std::lerp(score, 0.5, draw_rate));
    }
  }

  void play_pair(Pentanomial& counts, Random& random) const {
    const double bias = kBiases[random.below(kBiases.size())];
    int half_points = 0;
    for (const double edge : {edge_ + bias, edge_ - bias}) {
      half_points += random.chance(draw_rate_) ? 1 : 2 * int{random.chance(expected_score(edge))};
    }
    ++counts[half_points];
  }

 private:
  static constexpr std::array kBiases = {-300.0, -100.0, 0.0, 100.0, 300.0};
  double draw_rate_;
  double edge_ = 0;
};

TEST(Elo, TheIntervalCoversTheTruthNineteenTimesInTwenty) {
  Random random(1);
  for (const auto& [elo, draws, pairs] : {std::tuple(0.0, 0.0, 100),
                                          {50.0, 0.0, 100},
                                          {-150.0, 0.3, 100},
                                          {300.0, 0.0, 100},
                                          {20.0, 0.02, 1000}}) {
    const SimulatedPlayers players(elo, draws);
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      Pentanomial counts{};
      for (int pair = 0; pair < pairs; ++pair) players.play_pair(counts, random);
      const EloEstimate estimate = estimate_elo(counts);
      covered += static_cast<int>(estimate.low <= elo && elo <= estimate.high);
    }
    std::cout << elo << " Elo, " << pairs << " pairs: covered " << covered << " of " << kTrials
              << '\n';
    EXPECT_GE(covered, 0.93 * kTrials);
    EXPECT_LE(covered, 0.97 * kTrials);
  }
}

TEST(Sprt, ErrsNoMoreOftenThanAsked) {
  Random random(2);
  for (const Sprt& sprt : {Sprt{0, 60, 0.05, 0.05}, Sprt{-40, 40, 0.02, 0.1}}) {
    for (const bool h1_is_true : {false, true}) {
      const SimulatedPlayers players(h1_is_true ? sprt.elo1 : sprt.elo0, 0.02);
      int errors = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        Pentanomial counts{};
        Sprt::Verdict verdict = Sprt::Verdict::kContinue;
        for (; verdict == Sprt::Verdict::kContinue; verdict = sprt.verdict(counts)) {
          players.play_pair(counts, random);
        }
        errors += static_cast<int>((verdict == Sprt::Verdict::kH1) != h1_is_true);
      }
      const double asked = h1_is_true ? sprt.beta : sprt.alpha;
      std::cout << "asked " << asked << ": erred " << errors << " of " << kTrials << '\n';
      EXPECT_LE(errors, asked * kTrials);
      EXPECT_GE(errors, asked * kTrials / 3) << "so cautious a test wastes games";
    }
  }
}

// The counts and figures are those that fastchess publishes in app/tests (elo_test.cpp and
// sprt_test.cpp), with its two kinds of one-point pair added together.
TEST(Elo, AgreesWithFastchess) {
  for (const auto& [counts, elo, margin] :
       {std::tuple(Pentanomial{34, 54, 63, 64, 75}, 55.58, 27.65),
        {Pentanomial{332, 433, 498, 333, 334}, -8.64, 10.33},
        {Pentanomial{7895, 8757, 5685, 568, 9999}, -21.04, 2.95}}) {
    const EloEstimate estimate = estimate_elo(counts);
    EXPECT_NEAR(estimate.elo, elo, 0.005);
    EXPECT_NEAR((estimate.high - estimate.low) / 2, margin, 0.005 * margin);
  }
  EXPECT_NEAR((Sprt{0.5, 2.5}.llr({223, 9863, 21279, 10037, 246})), -3.07, 0.005);
  EXPECT_NEAR((Sprt{0, 2}.llr({871, 26175, 55983, 26678, 821})), -4.98, 0.005);
}

TEST(Elo, AllTiesAndAllWinsGetAFiniteIntervalThatNarrows) {
  for (const int outcome : {0, 2, 4}) {
    double last_near_end = -1e9;
    for (const int64_t pairs : {1, 10, 100}) {
      Pentanomial counts{};
      counts[outcome] = pairs;
      const EloEstimate estimate = estimate_elo(counts);
      EXPECT_TRUE(std::isfinite(estimate.low) && std::isfinite(estimate.high));
      EXPECT_LT(estimate.low + 5, estimate.elo);
      EXPECT_GT(estimate.high - 5, estimate.elo);
      const double near_end = outcome == 0 ? -estimate.high : estimate.low;
      EXPECT_GT(near_end, std::exchange(last_near_end, near_end));
    }
  }
  EXPECT_EQ(estimate_elo({0, 0, 100, 0, 0}).elo, 0);
}

constexpr std::array kTruth = {0.0, 150.0, 320.0, 400.0, 430.0};
constexpr std::array kChain = {0, 0, 1, 2, 3};
constexpr double kAdvantage = 60;

std::vector<Meeting> round_robin(int games, Random& random,
                                 std::span<const double> truth = kTruth) {
  std::vector<Meeting> meetings;
  for (int black = 0; black < std::ssize(truth); ++black) {
    for (int white = 0; white < std::ssize(truth); ++white) {
      if (black == white) continue;
      Meeting& meeting = meetings.emplace_back(black, white, games, 0);
      for (int game = 0; game < games; ++game) {
        meeting.black_points +=
            int{random.chance(expected_score(truth[black] - truth[white] + kAdvantage))};
      }
    }
  }
  return meetings;
}

TEST(RatingFit, ItsIntervalsCoverTheTruth) {
  Random random(3);
  int ratings = 0;
  int advantages = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const RatingFit fit(kChain, round_robin(30, random));
    const int player = 1 + trial % 4;
    const auto covers = [](EloEstimate estimate, double truth) {
      return int{estimate.low < truth && truth < estimate.high};
    };
    ratings += covers(fit.rating(player), kTruth[player]);
    advantages += covers(fit.first_move_advantage(), kAdvantage);
  }
  std::cout << "ratings covered " << ratings << ", advantages " << advantages << " of " << kTrials
            << '\n';
  EXPECT_NEAR(ratings, 0.95 * kTrials, 0.02 * kTrials);
  EXPECT_NEAR(advantages, 0.95 * kTrials, 0.02 * kTrials);
}

TEST(SeedDifference, ItsIntervalCoversTheTruthWhateverTheSeedsSpread) {
  struct Case {
    int seeds;
    double gap;
    double spread;
    double baseline_spread;
  };
  Random random(5);
  for (const Case one : {Case{3, 0, 60, 60}, Case{3, 100, 130, 40}, Case{3, 50, 0, 0},
                         Case{3, 400, 20, 20}, Case{2, 100, 60, 60}, Case{5, 30, 40, 80}}) {
    std::vector<int> players(2 * static_cast<size_t>(one.seeds));
    std::iota(players.begin(), players.end(), 1);
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::vector truth = {0.0};
      for (int i = 0; i < one.seeds; ++i)
        truth.push_back(100 + one.gap + one.spread * random.normal());
      for (int i = 0; i < one.seeds; ++i)
        truth.push_back(100 + one.baseline_spread * random.normal());
      const RatingFit fit(std::vector(truth.size(), 0), round_robin(20, random, truth));
      const EloEstimate found = difference_over_seeds(fit, std::span(players).first(one.seeds),
                                                      std::span(players).last(one.seeds));
      covered += int{found.low < one.gap && one.gap < found.high};
    }
    std::cout << one.seeds << " seeds, gap " << one.gap << ": covered " << covered << " of "
              << kTrials << '\n';
    EXPECT_GT(covered, 0.93 * kTrials);
    EXPECT_LT(covered, (one.seeds == 2 ? 0.99 : 0.98) * kTrials);
  }
}

TEST(RatingFit, StaysFiniteWhenOnePlayerWinsEverything) {
  const std::array<Meeting, 2> meetings = {{{1, 0, 500, 500}, {0, 1, 500, 0}}};
  const EloEstimate rating = RatingFit(std::array{0, 0}, meetings).rating(1);
  EXPECT_GT(rating.low, 0);
  EXPECT_LT(rating.high, 3000);
}

TEST(RatingFit, SendsNewGamesToTheNewcomerAndItsEquals) {
  Random random(4);
  const RatingFit fit(std::array{0, 0, 1, 2, 3, 4}, round_robin(200, random));
  const auto [first, second] = fit.most_telling_pairings(6, 1, 8).at(0);
  EXPECT_EQ(first, 5);
  EXPECT_GE(second, 3);
}

}  // namespace
}  // namespace ninuki::testing
