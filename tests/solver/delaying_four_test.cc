#include "solver/prover/delaying_four.h"

#include "core/game.h"
#include "core/notation.h"
#include "solver/prover/planner.h"
#include "solver/store/pieces.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

class DelayingFour : public ::testing::Test {
 protected:
  StepId step(const char* move, StepId otherwise = kWinAtOnce,
              const std::map<std::string, StepId>& listed = {}) {
    std::vector<Strategy::Answer> answers;
    answers.reserve(listed.size());
    for (const auto& [defence, next] : listed) answers.push_back({parse_point(defence), next});
    return strategy_.add(parse_point(move), otherwise, answers);
  }
  PieceRef stored(StepId id) { return store_.add({.branch = {}, .steps = strategy_.encode(id)}); }
  StepId loaded(PieceRef ref) { return strategy_.decode(as_steps(store_, ref, 100).value_or("")); }

  Strategy strategy_;
  ProofStore store_{scratch_folder() / "store", Rules()};
};

TEST_F(DelayingFour, ItsHintBlocksAndGoesOnAsTheOtherDefencesDidAfterTheSameExchange) {
  const Exchange exchange{.four = parse_point("A4"), .block = parse_point("A5")};
  const StepId met_it = step("C1", step("C2"), {{"A4", step("A5", step("C3"))}});
  const StepId met_it_otherwise = step("D1", step("D2"), {{"A4", step("B5", step("D3"))}});
  const StepId threat =
      step("K10", step("E1"), {{"L10", met_it}, {"M10", met_it_otherwise}, {"A5", step("F1")}});
  const StepId hint =
      step("A5", step("E1"), {{"L10", step("C1", step("C3"))}, {"M10", met_it_otherwise}});
  EXPECT_EQ(after_exchange(strategy_, threat, exchange), hint);

  Branch branch = as_branch(store_, stored(threat)).value_or(Branch());
  EXPECT_EQ(loaded(after_exchange(store_, branch, exchange)), hint);
  branch.answers[parse_point("L10").index()] =
      store_.add({.branch = as_branch(store_, stored(met_it)), .steps = {}});
  EXPECT_EQ(loaded(after_exchange(store_, branch, exchange)), hint);
}

TEST_F(DelayingFour, ThePlannerGivesItOutLastAndWithThatHint) {
  // Black has an open three, and White a closed one, which makes a four on A4 or A5.
  Game game;
  game.play(parse_moves("K10 A1 L10 A2 T19 A3 M10"));
  const FlatNetwork network;
  Planner planner(store_, game.board(), network, {});
  const auto is_four = [](const ProofJob& job) {
    const PointSet& white = job.position.stones[index_of(Color::kWhite)];
    return white.contains(parse_point("A4")) || white.contains(parse_point("A5"));
  };
  std::vector<ProofJob> jobs;
  while (const std::optional<Planner::Ticket> ticket = planner.take()) {
    JobResult result;
    if (ticket->goal->winner == Color::kBlack) {
      jobs.push_back(ticket->job);
      result.proof = strategy_.encode(step("N10"));
    }
    planner.finish(*ticket, result);
  }
  ASSERT_GT(jobs.size(), 300);
  EXPECT_EQ(std::ranges::find_if(jobs, is_four), jobs.end() - 2);
  const Point block = strategy_[strategy_.decode(jobs.back().hints.at(0))].move;
  EXPECT_THAT(to_string(block), ::testing::AnyOf("A4", "A5"));
}

}  // namespace
}  // namespace ninuki::testing
