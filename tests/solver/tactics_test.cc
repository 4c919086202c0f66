#include "solver/tactics/tactics.h"

#include "core/notation.h"
#include "solver/tactics/vcf.h"
#include "tests/solver/support.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

bool wins_by_trying_everything(Board& board) {
  const Result wanted = win_for(board.to_move());
  for (const Point move : board.legal_moves()) {
    const TrialMove trial(board, move);
    if (board.outcome().result == wanted) return true;
  }
  return false;
}

PointSet survivals_by_trying_everything(Board& board) {
  const Result feared = win_for(opponent(board.to_move()));
  PointSet survivals;
  for (const Point move : board.legal_moves()) {
    const TrialMove trial(board, move);
    if (board.is_over() ? board.outcome().result != feared : !winning_move(board))
      survivals.insert(move);
  }
  return survivals;
}

// Follows the solver's own moves, against every legal defence.
bool win_holds(Board& board, int plies) {
  const Result wanted = win_for(board.to_move());
  const std::optional<VcfWin> win = find_short_vcf(board, 100'000);
  if (!win || win->plies > plies || !board.is_legal(win->move)) return false;
  const TrialMove attack(board, win->move);
  for (const Point reply : board.legal_moves()) {
    const TrialMove defence(board, reply);
    if (board.is_over() ? board.outcome().result != wanted : !win_holds(board, win->plies - 2))
      return false;
  }
  return !board.is_over() || board.outcome().result == wanted;
}

TEST(Tactics, AgreeWithTryingEveryMove) {
  Random random(3);
  int threatened = 0;
  for (int round = 0; round < 3000; ++round) {
    for (Board& board : lively_positions(random_rules(random, 9), 1, random)) {
      const std::optional<Point> win = winning_move(board);
      ASSERT_EQ(win.has_value(), wins_by_trying_everything(board)) << described(board);
      if (win) continue;
      if (const std::optional<PointSet> replies = forced_replies(board)) {
        ASSERT_EQ(*replies, survivals_by_trying_everything(board)) << described(board);
        ++threatened;
      }
    }
  }
  EXPECT_GT(threatened, 3000);
}

TEST(Tactics, AQuietMoveMayPutTheLastPairInAnOverline) {
  // Black's G6 would take G5 and G4. White's D4 first makes six in a row, which that cuts to five.
  Board board = drawn_board({".......", ".....O.", "OO.OOO.", ".....X.", "......."}, Color::kWhite,
                            "ninuki", {4, 0});
  const PointSet replies = forced_replies(board).value_or(PointSet());
  EXPECT_TRUE(replies.contains(parse_point("D4")));
  EXPECT_EQ(replies, survivals_by_trying_everything(board));
}

TEST(VcfSearch, EveryWinItClaimsHoldsAgainstEveryDefence) {
  Random random(4);
  int long_wins = 0;
  for (int round = 0; round < 300; ++round) {
    for (Board& board : lively_positions(random_rules(random, 9), 1, random)) {
      const std::optional<VcfWin> win = find_vcf(board, 40);
      if (!win || win->plies == 1) continue;
      ASSERT_TRUE(win_holds(board, win->plies)) << described(board);
      long_wins += static_cast<int>(win->plies >= 5);
    }
  }
  EXPECT_GT(long_wins, 100);
}

TEST(VcfSearch, WinsWhereBlacksOnlyDefenceIsForbidden) {
  // White's four on the second row must be blocked at F3, which would be a double-three.
  const std::vector<std::string> rows = {"....X.X", "....XX.", "OOOO...", "......."};
  const auto replies_under = [&](const char* rules) {
    Position position = drawn_board(rows, Color::kBlack, rules).position();
    position.stones[0].insert(parse_point("A3"));
    Board board(Rules::parse(std::string(rules) + ",size=9"), position);
    return forced_replies(board).value_or(board.legal_moves()).size();
  };
  EXPECT_EQ(replies_under("ninuki"), 0);
  EXPECT_EQ(replies_under("ninuki,double_three_ban=none"), 1);
}

TEST(VcfSearch, AnOpenFourIsNoWinIfACaptureBreaksIt) {
  Board safe = drawn_board({"XXX..", "....."}, Color::kBlack);
  EXPECT_EQ(find_vcf(safe, 1000).value_or(VcfWin()).plies, 3);
  Board exposed = drawn_board({"O....", "X....", "XXX..", "....."}, Color::kBlack);
  EXPECT_FALSE(find_vcf(exposed, 1000));
}

}  // namespace
}  // namespace ninuki::testing
