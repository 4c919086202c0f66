#include "records/record.h"

#include "base/text.h"
#include "core/notation.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

std::vector<std::string> games_in(std::string_view text) {
  std::vector<std::string> games;
  for (const Record& record : parse_records(normalize_text(text), "f")) {
    games.push_back(record.error.empty() ? to_string(record.moves) : record.error);
  }
  return games;
}

TEST(Records, AListReadsAlikeHoweverItWasSaved) {
  for (const char* text : {"K10 L9 M13\nK10 A1", "\xEF\xBB\xBFk10 l9 m13\r\n\r\nk10 a1\r\n",
                           "My 2 games from K10\n=====\n\nK10, L9, M13*\n,,\nK10\tA1  # short\n",
                           "1. K10 L9 2.M13 1-0\n\"K10\";\"A1\"\n"}) {
    EXPECT_THAT(games_in(text), ElementsAre("K10 L9 M13", "K10 A1")) << text;
  }
}

TEST(Records, ABadGameIsNamedByLineAndTheRestAreRead) {
  EXPECT_THAT(games_in("K10 I9\n\nK10\nK10 K20\nnotes\n"),
              ElementsAre(HasSubstr("f:1: 'I9' is not a point"), "K10", HasSubstr("f:4: 'K20'"),
                          HasSubstr("f:5: 'notes'")));
}

TEST(Records, AMistypedFirstGameIsNotTakenForATitle) {
  for (const char* text : {"hello", "Z99 L9\nK10", "oops K10 L9 M8\nK10", "1 K10 L9\nK10"}) {
    EXPECT_THAT(games_in(text).at(0), HasSubstr("f:1: ")) << text;
  }
}

TEST(Records, PgnGivesRulesResultAndWrappedMoves) {
  const std::vector<Record> records = parse_records(
      "[Game \"Pente\"]\n[Result \"0-1\"]\n\n1. K10 L9 2.\nG10 N9 0-1\n\n"
      "[Game \"Keryo-Pente\"]\n\n1. K10 *\n\n[Game \"Boat-Pente\"]\n1. K10 1/2-1/2\n",
      "f");
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(to_string(records[0].moves), "K10 L9 G10 N9");
  EXPECT_EQ(records[0].rules, Rules::parse("pente"));
  EXPECT_EQ(records[0].result, Result::kWhite);
  EXPECT_THAT(records[1].error, HasSubstr("f:7: a variant that we do not play"));
  EXPECT_EQ(records[2].where, "f:11");
  EXPECT_EQ(records[2].result, Result::kDraw);
}

TEST(Notation, RulesAndPositionsComeBackFromTheirText) {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    const Rules rules = random_rules(random, kMaxSize);
    EXPECT_EQ(Rules::parse(rules.to_string()), rules);
    for (const Board& board : lively_positions(rules, 1, random)) {
      ASSERT_EQ(parse_position(position_text(board.position(), rules.size), rules.size),
                board.position());
    }
  }
  EXPECT_EQ(Rules::parse("Pente, size=9").to_string(), "pente,size=9");
  EXPECT_EQ(position_text(board_of("E5 F5", "ninuki,size=9").position(), 9),
            "9/9/9/9/4xo3/9/9/9/9 b 0 0");
}

TEST(Notation, ABadPositionSaysWhatIsWrong) {
  const auto error = [](const char* text) { return refusal([&] { parse_position(text, 9); }); };
  EXPECT_THAT(error("9/9 b 0 0"), HasSubstr("2 rows"));
  EXPECT_THAT(error("9/9/9/9/4xo4/9/9/9/9 b 0 0"), HasSubstr("row 5"));
  EXPECT_THAT(error("9/9/9/9/9x/9/9/9/9 b 0 0"), HasSubstr("row 5"));
  EXPECT_THAT(error("9/9/9/9/9/9/9/9/9 x 0 0"), HasSubstr("b or w"));
  EXPECT_THAT(error("9/9/9/9/9/9/9/9/9 b 0 many"), HasSubstr("'many'"));
}

}  // namespace
}  // namespace ninuki::testing
