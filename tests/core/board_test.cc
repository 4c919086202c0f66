#include "core/board.h"

#include <map>

#include "core/game.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"
#include "tests/support/plain_game.h"

namespace ninuki::testing {
namespace {

TEST(Board, AgreesWithThePlainRulesThroughMakeAndUndo) {
  Random random(1);
  std::map<std::string, int> seen;
  for (int round = 0; round < 500; ++round) {
    Game game(random_rules(random, round % 10 == 0 ? kMaxSize : 11));
    std::vector<PlainGame> history = {PlainGame(game.board().rules())};
    while (!game.board().is_over()) {
      const Point move = lively_move(game.board(), random);
      game.play(move);
      history.push_back(history.back());
      history.back().play(move);
      while (!game.moves().empty() && random.chance(0.2)) {
        game.undo();
        history.pop_back();
      }
      const Board& board = game.board();
      SCOPED_TRACE(board.rules().to_string() + ": " + to_string(game.moves()));
      ASSERT_EQ(board.position(), history.back().position());
      ASSERT_EQ(board.outcome(), history.back().outcome());
      const PointSet legal = board.legal_moves();
      const PointSet forbidden = board.forbidden_points();
      for (int index = 0; index < kMaxPoints; ++index) {
        const Point point = Point::from_index(index);
        const Legality legality = board.legality(point);
        ASSERT_EQ(legal.contains(point), legality == Legality::kLegal) << to_string(point);
        ASSERT_EQ(forbidden.contains(point), legality == Legality::kDoubleThree)
            << to_string(point);
        ASSERT_EQ(legality, history.back().legality(point)) << to_string(point);
        if (legality == Legality::kDoubleThree) ++seen["ban on " + to_string(board.to_move())];
      }
      ++seen[to_string(board.outcome().reason)];
      if (board.is_over()) break;
      if (board.grid().any(Mark::kFive, opponent(board.to_move()))) ++seen["imperfect five"];
      ASSERT_TRUE(board.is_consistent());
      if (!game.moves().empty() && board.grid().is_empty(game.moves().back()))
        ++seen["self-capture"];
    }
  }
  for (const char* corner :
       {"five", "captures", "ban on black", "ban on white", "imperfect five", "self-capture"}) {
    EXPECT_GT(seen[corner], 20) << "the games no longer reach: " << corner;
  }
}

TEST(Board, FillingTheLastPointIsADraw) {
  for (const int size : {9, 19}) {
    // Stripes two wide hold no five, and a corner's neighbours are not a bracket here.
    Position position{.to_move = Color::kWhite};
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) position.stones[(x / 2 + y) % 2].insert({x, y});
    }
    position.stones[0].erase({0, 0});
    Board board({.size = size}, position);
    ASSERT_EQ(board.grid().captures_from({0, 0}, Color::kWhite), 0);
    board.play({0, 0});
    EXPECT_EQ(board.outcome(), (Outcome{Result::kDraw, Reason::kNoMove}));
  }
}

TEST(Board, TheBanForBothBindsWhite) {
  const std::vector<std::string> rows = {"..O.", "..O.", "....", "OO..", "...."};
  const Point crossing = parse_point("D3");
  EXPECT_TRUE(drawn_board(rows, Color::kWhite).is_legal(crossing));
  EXPECT_EQ(drawn_board(rows, Color::kWhite, "ninuki,double_three_ban=both").legality(crossing),
            Legality::kDoubleThree);
}

TEST(Board, FewerPairsCanWin) {
  const Board board = board_of("E5 F5 A1 G5 H5", "ninuki,size=9,pairs_to_win=1");
  EXPECT_EQ(board.outcome(), (Outcome{Result::kBlack, Reason::kCaptures}));
}

TEST(Board, ASmallBoardHasItsOwnCentreAndEdge) {
  const Board board({.size = 9});
  EXPECT_EQ(board.legality(parse_point("E5")), Legality::kLegal);
  EXPECT_EQ(board.legality(parse_point("D5")), Legality::kOpening);
  EXPECT_EQ(board.legality(parse_point("K10")), Legality::kOffBoard);
}

TEST(Board, AnEvenBoardStartsOnAnyOfItsFourCentralPoints) {
  std::vector<Point> moves;
  for (const Point move : Board(Rules::parse("chek-ro")).legal_moves()) moves.push_back(move);
  EXPECT_EQ(to_string(moves), "G7 H7 G8 H8");
}

TEST(Rules, AStoredBoatPenteKeepsTheEndingThatItHad) {
  const Rules now = Rules::parse("boat-pente");
  const Rules then = Rules::from_stored("boat-pente");
  EXPECT_TRUE(now.boat_ending);
  EXPECT_FALSE(then.boat_ending);
  EXPECT_EQ(then.to_stored(), "boat-pente");
  Random random(5);
  for (int round = 0; round < 300; ++round) {
    const Rules rules = random_rules(random, kMaxSize);
    ASSERT_EQ(Rules::parse(rules.to_string()), rules);
    ASSERT_EQ(Rules::from_stored(rules.to_stored()), rules);
  }
  EXPECT_THAT(refusal([] { Rules::parse("ninuki,self_capture=true"); }), HasSubstr("needs"));
}

TEST(Board, RefusesSetUpsThatAreAlreadyDecided) {
  EXPECT_THAT(refusal([] { drawn_board({"XXXXX"}, Color::kWhite); }), HasSubstr("already won"));
  EXPECT_THAT(refusal([] { drawn_board({"X"}, Color::kWhite, "ninuki", {5, 0}); }),
              HasSubstr("from 0 to 4"));
}

TEST(Board, TheHashTellsPairsAndSideButNotMoveOrder) {
  EXPECT_EQ(board_of("K10 A1 B5 C9 T3").hash(), board_of("K10 C9 T3 A1 B5").hash());
  const std::set hashes = {drawn_board({"XO"}, Color::kBlack).hash(),
                           drawn_board({"XO"}, Color::kWhite).hash(),
                           drawn_board({"OX"}, Color::kBlack).hash(),
                           drawn_board({"XO"}, Color::kBlack, "ninuki", {1, 0}).hash(),
                           drawn_board({"XO"}, Color::kBlack, "ninuki", {0, 1}).hash()};
  EXPECT_EQ(hashes.size(), 5);
}

TEST(Symmetry, ImagesOfAGamePlayAlikeAndShareACanonicalHash) {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const Rules rules = random_rules(random, kMaxSize);
    const Symmetry turn(round % kSymmetries, rules.size);
    for (Board board(rules), image(rules); !board.is_over();) {
      ASSERT_EQ(canonical_hash(board), canonical_hash(image));
      const Point move = lively_move(board, random);
      ASSERT_EQ(turn.inverse()(turn(move)), move);
      ASSERT_TRUE(image.is_legal(turn(move)));
      board.play(move);
      image.play(turn(move));
      ASSERT_EQ(turn(board.position()), image.position());
      ASSERT_EQ(board.outcome(), image.outcome());
    }
  }
}

TEST(Symmetry, TheCentreHas54DistinctReplies) {
  Board board = board_of("K10");
  std::set<uint64_t> distinct;
  for (const Point reply : board.legal_moves()) {
    const TrialMove trial(board, reply);
    distinct.insert(canonical_hash(board));
  }
  EXPECT_EQ(distinct.size(), 54);
}

}  // namespace
}  // namespace ninuki::testing
