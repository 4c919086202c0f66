#include "arena/gtp/gtp_server.h"

#include <sstream>

#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

// Plays the lowest legal point, and remembers its limits.
struct LowestPoint : Player {
  Limits limits;

  Point choose_move(const Game& game, const Limits& given) override {
    limits = given;
    const PointSet legal = game.board().legal_moves();
    return *legal.begin();
  }
};

std::string answers(const std::string& commands, LowestPoint& player) {
  std::istringstream input(commands);
  std::ostringstream output;
  GtpServer(player, Game(), {}, "1").serve(input, output);
  return output.str();
}

std::string answers(const std::string& commands) {
  LowestPoint player;
  return answers(commands, player);
}

TEST(Gtp, EchoesIdsAndSkipsCommentsUntilQuit) {
  EXPECT_EQ(
      answers("7 protocol_version # hi\r\n\n# nothing\n\tknown_command undo\n8 fly\nquit\nname\n"),
      "=7 2\n\n= true\n\n?8 unknown command\n\n= \n\n");
}

TEST(Gtp, PlaysAndUndoesACapture) {
  EXPECT_THAT(answers("play B k10\nplay white L10\ngenmove b\nplay w M10\nplay b N10\n"
                      "gogui-rules_captured_count\nundo\ngogui-rules_captured_count\ngogui-rules_"
                      "side_to_move\n"),
              AllOf(HasSubstr("= A1\n"), HasSubstr("= 2 0\n\n= \n\n= 0 0\n\n= black\n")));
}

TEST(Gtp, RefusesWithTheCause) {
  for (const auto& [commands, cause] : {std::pair("play b A1", "illegal move: opening"),
                                        {"play w K10", "illegal move: it is black's turn"},
                                        {"play b I5", "syntax error"},
                                        {"play b", "syntax error"},
                                        {"play b pass", "illegal move"},
                                        {"undo", "cannot undo"},
                                        {"boardsize 20", "unacceptable size"},
                                        {"final_score", "cannot score"},
                                        {"time_left b soon 0", "syntax error"},
                                        {"ninuki-rules go", "'go' is not one of"}}) {
    EXPECT_THAT(answers(commands), HasSubstr(std::string("? ") + cause));
  }
  EXPECT_THAT(answers("name " + std::string(100'000, 'x') + "\nname"),
              HasSubstr("64 KB\n\n= Ninuki"));
}

TEST(Gtp, TellsGoGuiTheBoardAndTheResult) {
  const std::string output = answers(
      "ninuki-rules ninuki,pairs_to_win=1\nboardsize 9\ngogui-rules_legal_moves\nplay b E5\nplay w "
      "F5\n"
      "play b A9\nplay w G5\ngogui-rules_board\nplay b "
      "H5\ngogui-rules_final_result\nfinal_score\ngenmove w\n");
  EXPECT_THAT(output, AllOf(HasSubstr("= E5\n"), HasSubstr("= \nX . . . . . . . .\n"),
                            HasSubstr(". . . . X O O . .\n"),
                            HasSubstr("= Black wins by captures.\n\n= B+\n\n= resign")));
}

TEST(Gtp, TimeCommandsReachThePlayer) {
  const auto budget_after = [](const std::string& commands) {
    LowestPoint player;
    answers(commands + "\ngenmove b\n", player);
    return player.limits.time_budget().value_or(-1);
  };
  EXPECT_EQ(budget_after(""), 1);
  EXPECT_EQ(budget_after("time_settings 0 5 0"), 1);
  EXPECT_NEAR(budget_after("time_settings 0 10 1"), 9.4, 0.5);
  EXPECT_NEAR(budget_after("time_settings 600 0 0"), 70, 30);
  EXPECT_LT(budget_after("time_settings 600 0 0\ntime_left b 1 0"), 0.2);
}

// A player on a clock moves early.
TEST(Gtp, APeriodForOneMoveIsAPlainLimit) {
  LowestPoint player;
  answers("time_settings 0 10 1\ngenmove b\n", player);
  EXPECT_FALSE(player.limits.clock);
  answers("time_settings 0 10 2\ngenmove b\n", player);
  EXPECT_TRUE(player.limits.clock);
}

}  // namespace
}  // namespace ninuki::testing
