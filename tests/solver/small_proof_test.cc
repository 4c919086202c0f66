#include "solver/proof/small_proof.h"

#include "core/notation.h"
#include "solver/guide/proof_guide.h"
#include "solver/proof/finishing.h"
#include "solver/prover/cost_search.h"
#include "solver/tactics/tactics.h"
#include "tests/solver/support.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

PositionProof claim_for_mover(const Board& board) {
  PositionProof proof;
  proof.rules = board.rules();
  proof.position = board.position();
  proof.winner = board.to_move();
  return proof;
}

TEST(SmallProof, NoFourIsMissedUnderAnyRules) {
  Random random(30);
  int fours = 0;
  for (int round = 0; round < 3000; ++round) {
    for (Board& board : lively_positions(random_rules(random, 9), 1, random)) {
      if (winning_move(board)) continue;
      const PointSet candidates = four_candidates(board);
      for (const Point move : board.legal_moves()) {
        if (!is_four(board, move)) continue;
        ++fours;
        EXPECT_TRUE(candidates.contains(move)) << described(board) << " " << to_string(move);
      }
    }
  }
  EXPECT_GT(fours, 10'000);
}

TEST(SmallProof, OneWithNoStepsPassesOnlyWhereTheMoverWins) {
  Random random(31);
  std::array<int, 2> verdicts{};
  while (std::ranges::min(verdicts) < 200) {
    std::optional<Board> board = endgame(random);
    if (!board || winning_move(*board)) continue;
    const PositionProof proof = made_small(claim_for_mover(*board));
    const bool passes = is_valid(proof, Defences::kInBulk);
    ASSERT_EQ(passes, is_valid(proof, Defences::kOneByOne)) << described(*board);
    ASSERT_TRUE(!passes || minimax(*board) == 1) << described(*board);
    ++verdicts[static_cast<int>(passes)];
  }
}

void expect_guide_to_win(PositionProof proof, Random& random) {
  const Color winner = proof.winner;
  const int most_moves = proof.most_moves();
  Game game(proof.rules, proof.position);
  ProofGuide guide;
  guide.add(std::move(proof));
  while (!game.board().is_over()) {
    const std::optional<Point> move = guide.place_of(game).value_or(ProofPlace()).move;
    ASSERT_EQ(move.has_value(), game.board().to_move() == winner) << described(game.board());
    game.play(move ? *move : lively_move(game.board(), random));
  }
  EXPECT_EQ(game.board().outcome().result, win_for(winner));
  EXPECT_LE(std::ssize(game.moves()), most_moves);
}

TEST(SmallProof, PassesAndWinsAsTheWholeOneDidAndIsRefusedWhereItFails) {
  Random random(32);
  const auto evaluator = FlatNetwork().make_evaluator();
  for (int quiet = 0, refused = 0; quiet < 30 || refused < 100;) {
    for (const Board& board : lively_positions(random_rules(random, 10), 1, random)) {
      // On a board that is nearly full, a move may win by leaving the foe only bad ones.
      if (board.legal_moves().size() < 20) continue;
      PositionProof whole = claim_for_mover(board);
      Replayer replayer(whole.strategy, {});
      CostSearch search(board, {}, whole.strategy, replayer, *evaluator);
      while (!search.is_done() && search.positions() < 100) search.step();
      whole.first = search.proof().value_or(kWinAtOnce);
      if (whole.first == kWinAtOnce || whole.strategy[whole.first].weight > 200) continue;
      SCOPED_TRACE(described(board));
      PositionProof small = made_small(whole);
      ASSERT_TRUE(is_valid(small, Defences::kInBulk));
      const PositionProof twice = made_small(small);
      ASSERT_EQ(twice.strategy.encode(twice.first), small.strategy.encode(small.first));
      quiet += static_cast<int>(small.strategy[small.first].length > 1);
      expect_guide_to_win(made_small(whole), random);

      // One more stone of the defender's, anywhere.
      const Point stray = lively_move(board, random);
      small.position.stones[index_of(opponent(small.winner))].insert(stray);
      bool is_possible = false;
      refusal([&] { is_possible = !small.board().is_over(); });
      if (!is_possible) continue;
      const bool truth = is_valid(small, Defences::kOneByOne);
      ASSERT_EQ(is_valid(small, Defences::kInBulk), truth) << to_string(stray);
      refused += static_cast<int>(!truth);
    }
  }
}

TEST(SmallProof, AStoredOneIsThatOfTheVersionBeforeMadeSmall) {
  const PositionProof made = made_small(PositionProof::load("tests/data/formats/4/win.proof"));
  const PositionProof stored = PositionProof::load("tests/data/formats/5/win.proof");
  EXPECT_EQ(stored.strategy.encode(stored.first), made.strategy.encode(made.first));
  EXPECT_EQ(stored.fours, 4);
}

}  // namespace
}  // namespace ninuki::testing
