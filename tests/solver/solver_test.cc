#include "solver/threats/solver.h"

#include "core/game.h"
#include "core/notation.h"
#include "solver/tactics/vcf.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

Solution solved(const Board& board, int64_t nodes, int threads = 1) {
  return solve(board, FlatNetwork(), {.threads = threads}, {.visits = nodes});
}

void expect_sound(const Board& board, const WrittenWin& win) {
  const ProofCheck check = check_proof(win.proof);
  EXPECT_TRUE(check.is_valid) << to_string(check.failing_line) << ": " << check.flaw;
  const Verdict verdict = judge(board, win.line);
  EXPECT_FALSE(verdict.illegal);
  EXPECT_EQ(verdict.board.outcome().result, win_for(board.to_move()));
}

// E4 would make two threes.
Board before_a_double_three() {
  return drawn_board({"...O", "...O", "", ".OO", "", ""}, Color::kWhite);
}

// Sees every move alike, but for one.
class Hinting : public Network, public Evaluator {
 public:
  std::unique_ptr<Evaluator> make_evaluator() const override { return std::make_unique<Hinting>(); }
  void evaluate(std::span<const Request> requests) override {
    FlatNetwork().make_evaluator()->evaluate(requests);
    for (const auto& [board, result] : requests) {
      for (int i = 0; i < result->count; ++i)
        result->logits[i] = result->points[i] == parse_point("E4") ? 5 : 0;
    }
  }
};

WrittenWin win_by_threes() {
  return solve(before_a_double_three(), Hinting(), {}, {.visits = 1000}).win.value_or(WrittenWin());
}

TEST(Solver, WinsByThreesWhereForcingMovesAloneDoNot) {
  Board board = before_a_double_three();
  EXPECT_FALSE(find_vcf(board, 10'000));
  const WrittenWin win = win_by_threes();
  ASSERT_GE(win.line.size(), 5);
  EXPECT_EQ(to_string(win.line[0]), "E4");
  expect_sound(board, win);
}

TEST(Solver, AgreesWithExhaustiveSearchOnNearlyFullBoards) {
  Random random(10);
  int wins = 0;
  int found = 0;
  for (int round = 0; round < 4000; ++round) {
    std::optional<Board> board = endgame(random);
    if (!board) continue;
    const Solution solution = solved(*board, 2000);
    const bool is_won = minimax(*board) == 1;
    ASSERT_TRUE(is_won || !solution.win) << position_text(board->position(), 9);
    wins += static_cast<int>(is_won);
    found += static_cast<int>(solution.win.has_value());
  }
  EXPECT_GT(wins, 100);
  EXPECT_GT(found, 0.9 * wins) << "only wins that need a quiet move may be missed";
}

TEST(Solver, EveryProofChecksUnderAnyRulesAndThreads) {
  Random random(11);
  int searched_wins = 0;
  for (int round = 0; round < 40; ++round) {
    for (const Board& board : lively_positions(random_rules(random, 9), 1, random)) {
      SCOPED_TRACE(board.rules().to_string() + " " + position_text(board.position(), 9));
      const Solution solution = solved(board, 100, 1 + round % 3);
      if (!solution.win) continue;
      expect_sound(board, *solution.win);
      searched_wins += static_cast<int>(solution.nodes > 1);
    }
  }
  EXPECT_GT(searched_wins, 10);
}

TEST(Verify, RejectsAProofWithAnyOneDefenceCutOut) {
  const WinProof whole = win_by_threes().proof;
  ASSERT_FALSE(whole.steps.empty());
  int rejected = 0;
  for (const auto& [defence, next] : whole.steps.back().answers) {
    WinProof cut = whole;
    cut.steps.back().answers.erase(defence);
    const ProofCheck check = check_proof(cut);
    if (check.is_valid) continue;  // The usual answer happens to meet it too.
    EXPECT_EQ(check.failing_line.at(1).index(), defence);
    ++rejected;
  }
  EXPECT_GE(rejected, 2);

  WinProof changed = whole;
  changed.steps.back().otherwise.reset();
  EXPECT_THAT(check_proof(changed).flaw, HasSubstr("no answer"));
  changed = whole;
  changed.rules.double_three_ban = Ban::kBoth;
  EXPECT_THAT(check_proof(changed).flaw, HasSubstr("illegal"));
}

TEST(Verify, AFileComesBackWholeOrIsRefused) {
  const WinProof proof = win_by_threes().proof;
  const Path path = scratch_folder() / "w.proof";
  proof.save(path);
  EXPECT_EQ(WinProof::load(path).steps, proof.steps);
  EXPECT_EQ(WinProof::load(path).position, proof.position);
  const std::string text = read_file(path);
  write_file_atomically(path, text.substr(0, text.size() - 10));
  EXPECT_THAT(refusal([&] { WinProof::load(path); }), HasSubstr("its first line says"));
  write_file_atomically(path, text + "{\"move\":\"A1\",\"otherwise\":999}\n");
  EXPECT_THAT(refusal([&] { WinProof::load(path); }), HasSubstr("step 999 is not an earlier one"));
}

}  // namespace
}  // namespace ninuki::testing
