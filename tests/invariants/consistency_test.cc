// CI also runs this folder under ASan, with the asserts on.
#include "core/game.h"
#include "mcts/engine.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

TEST(Consistency, BoardAndGraphHoldThroughWholeGames) {
  Random random(1);
  for (int round = 0; round < 6; ++round) {
    Game game(random_rules(random, 11));
    Engine engine(FlatNetwork(),
                  {.search = {.width = 4}, .threads = 1 + round % 2, .memory_mb = 4});
    while (!game.board().is_over()) {
      const Point best = engine.think(game.board(), {.visits = 150}).move;
      ASSERT_TRUE(engine.search().is_consistent());
      game.play(random.chance(0.5) ? best : lively_move(game.board(), random));
      ASSERT_TRUE(game.board().is_consistent());
    }
  }
}

TEST(Consistency, TheChecksSeeDamage) {
  Board board = board_of("K10 L10");
  board.undo({.point = board.rules().centre()});  // Not the last move.
  EXPECT_FALSE(board.is_consistent());

  Search search({}, kMegabyte);
  Playout playout;
  FlatNetwork().make_evaluator()->evaluate_one(board_of("K10"), playout.evaluation);
  search.set_root(board_of("K10"), playout.evaluation);
  ASSERT_EQ(search.gather(playout), Search::Step::kNeedsEvaluation);
  EXPECT_FALSE(search.is_consistent());
  search.back_up(playout);
  EXPECT_TRUE(search.is_consistent());
}

TEST(Consistency, TheLeastMemorySearchesWithAnyThreadsAndSaysWhenItIsFull) {
  for (const int threads : {1, 8}) {
    Engine engine(FlatNetwork(32), {.threads = threads, .memory_mb = 4});
    EXPECT_EQ(engine.think(board_of("K10"), {.visits = 300}).playouts, 300);
    EXPECT_FALSE(engine.has_filled_memory());
    for (int again = 0; again < 2; ++again) {
      const SearchResult found = engine.think(board_of("K10"), {.visits = 1'000'000});
      EXPECT_GT(found.playouts, 1000);
      EXPECT_TRUE(engine.has_filled_memory());
    }
  }
}

}  // namespace
}  // namespace ninuki::testing
