#include "training/samples/samples.h"

#include <set>

#include "core/notation.h"
#include "tests/support/helpers.h"
#include "training/rating/rating_chart.h"
#include "training/samples/calibration.h"
#include "training/samples/replay_window.h"

namespace ninuki::testing {
namespace {

// Black wins with the fifth move. The last three were searched.
StoredGame short_game() {
  const auto searched = [](const char* move, float value, Proof proof = {}) {
    return SearchRecord{
        .value = value, .proof = proof, .moves = {{.move = parse_point(move), .prior = 1}}};
  };
  return {
      .rules = Rules::parse("ninuki,size=9,pairs_to_win=1"),
      .moves = parse_moves("E5 F5 A2 G5 H5"),
      .searches = {searched("A2", 0.2F), searched("G5", 0.4F), searched("H5", 1, Proof::win_in(1))},
      .outcome = {Result::kBlack, Reason::kCaptures}};
}

TEST(Samples, ValueTargetsBlendSearchesAndResultFromEachMoversSide) {
  const TrainingGame game(short_game(), {.value_lambda = 0.5, .value_scale = 1});
  ASSERT_EQ(game.size(), 3);
  EXPECT_FLOAT_EQ(game.sample(2).value, 1);
  EXPECT_FLOAT_EQ(game.sample(1).value, (0.4F - 1) / 2);
  EXPECT_FLOAT_EQ(game.sample(0).value, (0.2F + 0.3F) / 2);
}

TEST(Samples, AValueTargetIsThatOfTheBestMoveThoughNoiseChoseAnother) {
  StoredGame game = short_game();
  game.searches[0].moves = {{.move = parse_point("A2"), .prior = 0.5F, .visits = 8, .value = 0.2F},
                            {.move = parse_point("A3"), .prior = 0.5F, .visits = 8, .value = 0.6F}};
  const TrainingGame targets(game, {.value_lambda = 0.5, .value_scale = 1});
  EXPECT_FLOAT_EQ(targets.sample(0).value, (0.2F + 0.3F) / 2 + 0.4F);
}

TEST(Samples, NoPolicyIsLearnedWhereEveryMoveThatWasTriedLoses) {
  StoredGame game = short_game();
  game.searches[1].moves[0].visits = 3;
  const auto policy = [&] { return TrainingGame(game, {.value_scale = 1}).sample(1).policy; };
  EXPECT_EQ(policy().size(), 1);
  game.searches[1].moves[0].proof = Proof::loss_in(2);
  EXPECT_TRUE(policy().empty());
}

TEST(Samples, InTheFirstMovesAGoodMoveGetsAShareThoughItsPriorHasSunk) {
  StoredGame game = short_game();
  for (SearchRecord& search : game.searches) {
    search.proof = {};
    search.moves = {{.move = parse_point("B2"), .prior = 1, .visits = 20, .value = 0.2F},
                    {.move = parse_point("B3"), .prior = 1e-6F, .visits = 4, .value = 0.2F}};
  }
  const TrainingGame targets(game, {.value_scale = 0.25, .prior_weight = 0.8});
  const std::vector<MoveShare> fourth_move = targets.sample(1).policy;
  ASSERT_EQ(fourth_move.size(), 2);
  EXPECT_NEAR(fourth_move[1].fraction(), 0.0035, 0.0001);
  EXPECT_EQ(targets.sample(2).policy.size(), 1);
}

TEST(Samples, ASymmetryTurnsBoardAndPolicyTogether) {
  const TrainingGame game(short_game(), {.value_lambda = 0.5, .value_scale = 1});
  std::set<uint64_t> boards;
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    Sample sample = game.sample(2, symmetry);
    boards.insert(sample.board.hash());
    sample.board.play(sample.policy.at(0).move);
    EXPECT_EQ(sample.board.outcome().result, Result::kBlack);
  }
  EXPECT_EQ(boards.size(), kSymmetries);
}

TEST(ReplayWindow, IsBoundedAndDrawsEvenlyFromTheNewest) {
  ReplayWindow window;
  std::vector<std::shared_ptr<const TrainingGame>> games(50);
  for (auto& game : games) {
    game = std::make_shared<TrainingGame>(short_game(), TargetRecipe{});
    window.add(game, 5);
  }
  EXPECT_EQ(window.positions(), 6);
  EXPECT_EQ(games[47].use_count(), 1);
  Random random(1);
  std::map<std::tuple<const TrainingGame*, int, int>, int> draws;
  for (const ReplayWindow::Pick& pick : window.draw(48'000, random))
    ++draws[{pick.game.get(), pick.number, pick.symmetry}];
  EXPECT_EQ(draws.size(), 48);
  for (const auto& [pick, count] : draws) EXPECT_NEAR(count, 1000, 130);
}

TEST(ReplayWindow, DrawsSettledPositionsLessOften) {
  StoredGame game = short_game();
  game.searches[0].moves.push_back({.move = parse_point("A3"), .prior = 1});
  ReplayWindow window;
  window.add(std::make_shared<TrainingGame>(game, TargetRecipe{}), 5);
  Random random(1);
  std::array<int, 3> draws{};
  for (const ReplayWindow::Pick& pick : window.draw(6000, random, 0.25)) ++draws.at(pick.number);
  EXPECT_NEAR(draws[0], 4000, 150);
  EXPECT_NEAR(draws[1], 1000, 100);  // An only move.
  EXPECT_NEAR(draws[2], 1000, 100);  // A win in one.
}

TEST(Calibration, CountsEachPositionFromItsFavouritesSide) {
  Calibration calibration;
  calibration.add(0.5F, 1);
  calibration.add(-0.5F, -1);
  calibration.add(1, 0);
  EXPECT_EQ(calibration.bands()[2].count, 2);
  EXPECT_DOUBLE_EQ(calibration.bands()[2].said, 1.5);
  EXPECT_DOUBLE_EQ(calibration.bands()[2].won, 2);
  EXPECT_DOUBLE_EQ(calibration.error(), (0.5 + 0.5) / 3);
}

RatingCurve straight_curve(const std::string& name, int64_t seed, double reuse, double seconds,
                           double elo_per_second) {
  return {.name = name,
          .config = {.run = {.seed = seed}, .learner = {.reuse = reuse}},
          .points = {{0, {}},
                     {0.4 * seconds, {.elo = 0.4 * seconds * elo_per_second}},
                     {0.6 * seconds, {.elo = 0.6 * seconds * elo_per_second}},
                     {seconds, {.elo = seconds * elo_per_second}}}};
}

TEST(RatingCurves, RunsThatDifferOnlyBySeedAreComparedAtEqualTime) {
  const std::vector<RunGroup> groups =
      group_runs({straight_curve("a", 1, 2, 100, 1), straight_curve("b", 1, 4, 200, 5),
                  straight_curve("c", 2, 2, 200, 3)});
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(groups[0].label, "learner.reuse=2");
  EXPECT_THAT(groups[0].curves, ElementsAre(0, 2));
  EXPECT_DOUBLE_EQ(groups[0].summaries.back().cpu_seconds, 100);
  EXPECT_DOUBLE_EQ(groups[0].summaries.back().mean, 200);
  EXPECT_NEAR(groups[0].summaries.back().spread, 141.42, 0.01);
  EXPECT_DOUBLE_EQ(groups[1].summaries.back().mean, 500);
  EXPECT_TRUE(std::isnan(groups[0].summaries.front().mean)) << "nothing was rated near 25 s";
}

TEST(RatingChart, NamesStayText) {
  const std::string svg =
      rating_chart({straight_curve("<run>", 1, 2, 60, 1)}, {{"<script>", 0}}, "<title");
  for (const char* markup : {"<run>", "<script>", "<title<", "nan"})
    EXPECT_THAT(svg, Not(HasSubstr(markup)));
  EXPECT_THAT(svg, HasSubstr("&#60;run&#62;"));
}

}  // namespace
}  // namespace ninuki::testing
