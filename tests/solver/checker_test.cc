// Answers in bulk must never pass a proof that trying each defence would refuse.

#include "solver/proof/checker.h"

#include "core/game.h"
#include "core/notation.h"
#include "solver/prover/cost_search.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

ProofCheck check(const Strategy& strategy, StepId step, const Board& board, Color winner,
                 Defences defences) {
  return Checker(strategy, board, winner, defences).check({.line = {}, .step = step});
}

// White is to move.
Board board_with(const std::string& black, const std::string& white, const char* rules = "ninuki",
                 int white_pairs = 0) {
  Position position{.pairs = {0, white_pairs}, .to_move = Color::kWhite};
  for (const Point stone : parse_moves(black)) position.stones[0].insert(stone);
  for (const Point stone : parse_moves(white)) position.stones[1].insert(stone);
  return Board(Rules::parse(rules), position);
}

class HandMadeProof : public ::testing::Test {
 protected:
  StepId step(const char* move, StepId otherwise = kWinAtOnce, const char* defences = "",
              StepId answer = kWinAtOnce) {
    std::vector<Strategy::Answer> answers;
    for (const Point defence : parse_moves(defences)) answers.push_back({defence, answer});
    return strategy_.add(parse_point(move), otherwise, answers);
  }
  // For two open threes: an open four in the lower one, unless the defence is in that row.
  StepId two_threes() { return step("A1", step("G8"), "B8 C8 G8 H8 J8", step("G16")); }
  static constexpr const char* kThrees = "D8 E8 F8 D16 E16 F16 ";

  bool holds(StepId first, const Board& board) {
    return check(strategy_, first, board, Color::kBlack, Defences::kInBulk).is_valid;
  }
  // The proof holds without the added stones, and with them the far defence beats it.
  void expect_overlooked(StepId first, const Board& clean, const Board& board, const char* far,
                         const char* flaw = "without a win") {
    EXPECT_TRUE(holds(first, clean));
    EXPECT_FALSE(holds(first, board));
    const Claim claim{.line = {parse_point(far)}, .step = strategy_[first].otherwise};
    const ProofCheck after = Checker(strategy_, board, Color::kBlack).check(claim);
    EXPECT_FALSE(after.is_valid);
    EXPECT_THAT(after.flaw, HasSubstr(flaw));
  }

  Strategy strategy_;
};

TEST_F(HandMadeProof, AFarStoneLaterGivesACounterFour) {
  const StepId lower = step("F4", step("E4"), "A4 B4 E4 G4 H4", step("F5"));
  const StepId upper = step("F14", step("E14"), "A14 B14 E14 G14 H14", step("F15"));
  const StepId first =
      step("A1", lower,
           "A4 B4 E4 F4 G4 H4 F1 F2 F3 F5 F8 F9 D3 E3 G3 D5 E5 G5 D6 E6 G6 C3 C5 H2 H6 D2", upper);
  const char* forks = "C4 D4 F6 F7 C14 D14 F16 F17";
  const char* rules = "ninuki,double_three_ban=none";
  expect_overlooked(first, board_with(forks, "P10", rules), board_with(forks, "P10 Q10", rules),
                    "R10");
}

TEST_F(HandMadeProof, AFarStoneLaterGivesACaptureThatBreaksTheFive) {
  expect_overlooked(two_threes(), board_with(kThrees, ""),
                    board_with(kThrees + std::string("E9"), ""), "E10", "no answer");
}

TEST_F(HandMadeProof, AFarStoneLaterGivesTheFifthPair) {
  const std::string with_pair = kThrees + std::string("Q3 R3");
  expect_overlooked(two_threes(), board_with(with_pair, "", "ninuki", 3),
                    board_with(with_pair, "", "ninuki", 4), "S3");
}

TEST_F(HandMadeProof, AFarStoneMakesAnOverlineThatACaptureCutsToAFive) {
  const char* white = "G9 G10 H10 K10 L10 M10";
  EXPECT_FALSE(judge(board_with(kThrees, white), parse_moves("J10")).board.is_over());
  expect_overlooked(two_threes(), board_with(kThrees, ""),
                    board_with(kThrees + std::string("G11"), white), "J10");
}

TEST_F(HandMadeProof, AFarStoneTurnsTheMoveIntoADoubleThree) {
  // G8 would capture it and G9, and so open a second three.
  const Board board = board_with(kThrees + std::string("G12 G11 G6 G5 J10 K11"), "G9");
  Board passed = board;
  passed.switch_sides();
  EXPECT_TRUE(passed.is_legal(parse_point("G8")));
  expect_overlooked(two_threes(), board_with(kThrees, ""), board, "G10", "illegal");
}

// A copy with one step's move, or one of its answers, changed.
StepId damaged(Strategy& strategy, StepId id, Random& random) {
  const Strategy::Step& step = strategy[id];
  Point move = step.move;
  StepId otherwise = step.otherwise;
  std::vector<Strategy::Answer> answers(step.answers.begin(), step.answers.end());
  const size_t part = random.below(answers.size() + 1);
  StepId& next = part < answers.size() ? answers[part].next : otherwise;
  if (next != kWinAtOnce && random.chance(0.7)) {
    next = damaged(strategy, next, random);
  } else if (random.chance(0.3)) {
    move = Point(random.below(9), random.below(9));
  } else if (part < answers.size()) {
    answers.erase(answers.begin() + static_cast<ptrdiff_t>(part));
  } else {
    otherwise = kWinAtOnce;
  }
  return strategy.add(move, otherwise, answers);
}

std::optional<Board> with_more_stones(const Board& board, Random& random) {
  Position position = board.position();
  for (int left = random.between(1, 3); left > 0; --left) {
    const Point point(random.below(board.rules().size), random.below(board.rules().size));
    if (position.stones[0].contains(point) || position.stones[1].contains(point)) continue;
    position.stones[random.below(2)].insert(point);
  }
  std::optional<Board> changed;
  refusal([&] { changed.emplace(board.rules(), position); });
  return changed && !changed->is_over() ? changed : std::nullopt;
}

TEST(Checker, InBulkItRefusesAThousandDamagedProofsAndNoSoundOne) {
  Random random(21);
  const auto evaluator = FlatNetwork().make_evaluator();
  std::array<int, 2> verdicts{};
  int with_quiet_moves = 0;
  while (verdicts[0] < 1000 || with_quiet_moves < 300) {
    Strategy strategy;
    Replayer replayer(strategy, {});
    for (const Board& board : lively_positions(random_rules(random, 10), 1, random)) {
      CostSearch search(board, {}, strategy, replayer, *evaluator);
      while (!search.is_done() && search.positions() < 100) search.step();
      const StepId sound = search.proof().value_or(kWinAtOnce);
      const bool is_quiet = strategy[sound].weight > 20;
      if (sound == kWinAtOnce || strategy[sound].weight > 200) continue;
      for (int copy = 0; copy < (is_quiet ? 12 : 1); ++copy) {
        const Board other = copy % 2 == 0 ? board : with_more_stones(board, random).value_or(board);
        const StepId step = copy % 2 == 0 ? damaged(strategy, sound, random) : sound;
        const Color winner = board.to_move();
        const bool truth = check(strategy, step, other, winner, Defences::kOneByOne).is_valid;
        ASSERT_EQ(check(strategy, step, other, winner, Defences::kInBulk).is_valid, truth)
            << other.rules().to_string() << " "
            << position_text(other.position(), other.rules().size);
        ++verdicts[static_cast<int>(truth)];
        with_quiet_moves += static_cast<int>(is_quiet);
      }
    }
  }
  EXPECT_GT(verdicts[1], 100);
}

}  // namespace
}  // namespace ninuki::testing
