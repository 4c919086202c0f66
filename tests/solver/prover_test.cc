#include "solver/prover/prover.h"

#include "core/notation.h"
#include "solver/guide/proof_games.h"
#include "solver/guide/proof_guide.h"
#include "solver/store/pieces.h"
#include "tests/solver/support.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

std::optional<PositionProof> proved(const Board& board, int threads = 1) {
  ProofStore store(scratch_folder() / "store", board.rules());
  const FlatNetwork network;
  const auto won =
      Prover(store, board, network).run(threads, true, [](auto&) { return true; }).outlook.won;
  return won ? std::optional(assemble_proof(store, *won)) : std::nullopt;
}

TEST(Prover, AgreesWithExhaustiveSearchForEitherSideUnderAnyRules) {
  Random random(20);
  std::map<int, int> results;
  while (results[-1] < 40 || results[0] < 10) {
    std::optional<Board> board = endgame(random);
    if (!board) continue;
    const int truth = minimax(*board);
    if (++results[truth] > 80) continue;
    SCOPED_TRACE(described(*board));
    const std::optional<PositionProof> proof = proved(*board, 1 + results[truth] % 2);
    ASSERT_EQ(proof ? value_for(board->to_move(), win_for(proof->winner)) : 0, truth);
    ASSERT_TRUE(!proof || is_valid(*proof, Defences::kOneByOne));
  }
}

// As if no job could prove anything, and each had the same moves to offer.
void leave_open(Planner& planner, const Planner::Ticket& ticket, float cost) {
  JobResult result;
  for (const Point move : Board(Rules(), ticket.job.position).legal_moves()) {
    if (result.moves.size() < 2) result.moves.push_back({.move = move, .cost = cost});
  }
  planner.finish(ticket, result);
}

TEST(Planner, KeepsToAnAdvisedMoveHoweverDearItGrows) {
  Game game;
  game.play(parse_moves("K10 L14"));
  ProofStore store(scratch_folder() / "store", game.board().rules());
  const FlatNetwork network;
  const Point advised = parse_point("K8");
  Planner planner(store, game.board(), network, {.like = {}, .move = advised});
  const auto has_advised = [&](const Planner::Ticket& ticket) {
    return ticket.job.position.stones[index_of(Color::kBlack)].contains(advised);
  };
  const auto next = [&] { return planner.take().value_or(Planner::Ticket()); };
  leave_open(planner, next(), 1);
  const Planner::Ticket pass = next();
  ASSERT_TRUE(has_advised(pass));
  leave_open(planner, pass, 1000);
  EXPECT_TRUE(has_advised(next()));
}

class FavouringBlack : public Network, public Evaluator {
 public:
  std::unique_ptr<Evaluator> make_evaluator() const override {
    return std::make_unique<FavouringBlack>();
  }
  void evaluate(std::span<const Request> requests) override {
    FlatNetwork().make_evaluator()->evaluate(requests);
    for (const auto& [board, result] : requests) {
      result->value = board->to_move() == Color::kBlack ? 0.9F : -0.9F;
    }
  }
};

TEST(Planner, KeepsToTheLikelyWinnerLongAfterItsProofLooksDearerThanTheOthers) {
  const auto side_after = [](float cost) {
    ProofStore store(scratch_folder() / "store", Rules());
    const FavouringBlack network;
    Planner planner(store, board_of("K10 L14"), network, {});
    leave_open(planner, planner.take().value_or(Planner::Ticket()), cost);
    return planner.take().value_or(Planner::Ticket()).job.position.to_move;
  };
  const float whites = cost_of_value(-0.9F);
  EXPECT_EQ(side_after(100 * whites), Color::kBlack);
  EXPECT_EQ(side_after(10'000 * whites), Color::kWhite);
}

TEST(Replayer, OffersWhatAnsweredTheSameDefenceToTheSameAttackOrToTheSameStones) {
  Strategy strategy;
  Replayer replayer(strategy, {});
  const StepId step = strategy.add(parse_point("K8"), kWinAtOnce, {});
  const auto killers = [&](const char* line, StepId to_remember = kWinAtOnce) {
    const std::vector<Point> moves = parse_moves(line);
    Game game;
    game.play(moves);
    if (to_remember != kWinAtOnce) {
      replayer.remember_killer(game.board(), moves[4], moves[5], to_remember);
    }
    return replayer.killers(game.board(), moves[4], moves[5]);
  };
  using Steps = std::array<StepId, 2>;
  EXPECT_EQ(killers("K10 A1 M10 A2 M12 L11", step), (Steps{step, step}));
  EXPECT_EQ(killers("K10 T1 H10 T2 M12 L11"), (Steps{step, kWinAtOnce}));
  EXPECT_EQ(killers("K10 T1 M12 T2 M10 L11"), (Steps{kWinAtOnce, step}));
  EXPECT_EQ(killers("K10 A1 M10 A2 M12 L10"), (Steps{kWinAtOnce, kWinAtOnce}));
}

// Black forks on K10. White can put that off with a four from each closed three, in any order.
class DelayedFork : public ::testing::Test {
 protected:
  std::optional<StepId> replay(int threes) {
    const std::vector<Point> white = parse_moves(
        "A1 A2 A3 F1 F2 F3 L1 L2 L3 Q1 Q2 Q3 A19 A18 A17 F19 F18 F17 L19 L18 L17 Q19 Q18 Q17 "
        "A8 B8 C8 A13 B13 C13 T7 S7 R7 T12 S12 R12");
    Position position;
    for (const Point stone : parse_moves("G10 H10 K12 K13")) position.stones[0].insert(stone);
    for (const Point stone : std::span(white).first(3 * threes)) position.stones[1].insert(stone);
    board_ = Board(Rules::parse("ninuki,double_three_ban=none"), position);
    const StepId open_four = strategy_.add(parse_point("J10"), kWinAtOnce, {});
    return replayer_.replay(board_, strategy_.add(parse_point("K10"), open_four, {}));
  }

  Board board_;
  Strategy strategy_;
  Replayer replayer_{strategy_, {}};
};

TEST_F(DelayedFork, TheReplayerMeetsEachSetOfFoursOnceAndNotInEveryOrder) {
  const StepId step = replay(6).value_or(kWinAtOnce);
  EXPECT_TRUE(Checker(strategy_, board_, Color::kBlack).check({.line = {}, .step = step}).is_valid);
  EXPECT_LT(replayer_.work(), 200'000);
}

TEST_F(DelayedFork, TheReplayerGivesUpWhereThereAreTooManySets) {
  EXPECT_FALSE(replay(12));
  EXPECT_THAT(replayer_.work(), ::testing::AllOf(::testing::Gt(1e6), ::testing::Lt(1.1e6)));
}

TEST(CostModel, TheCheapestMovesAreWantedAndCostWhatTheyWouldAmongAll) {
  Game game;
  game.play(parse_moves("K10 L14"));
  const std::vector<Point> points = parse_moves("K10 K8 M8 H12");
  Evaluation evaluation{.count = 4, .points = {}, .logits = {9, 3, 2, 1}, .far_logit = -5};
  std::ranges::copy(points, evaluation.points.begin());
  PointSet wanted = game.board().legal_moves();
  const std::vector<CostedMove> all = cheapest_moves(game.board(), evaluation, wanted, 3);
  wanted.erase(points[1]);
  const std::vector<CostedMove> rest = cheapest_moves(game.board(), evaluation, wanted, 2);
  ASSERT_EQ(std::pair(all.size(), rest.size()), std::pair(size_t{3}, size_t{2}));
  for (size_t rank = 0; rank < all.size(); ++rank) EXPECT_EQ(all[rank].move, points[rank + 1]);
  for (size_t rank = 0; rank < rest.size(); ++rank) EXPECT_EQ(rest[rank].cost, all[rank + 1].cost);
  EXPECT_LT(all[0].cost, all[1].cost);
}

TEST(CostModel, AThreatThatTheSearchHardlyVisitsComesAfterItsFavourites) {
  const std::vector<Point> points = parse_moves("L10 M10 K8");
  std::vector<CostedMove> moves = {{points[0], 100}, {points[1], 400}, {points[2], 900}};
  Analysis analysis;
  analysis.moves = {{{.move = points[2], .visits = 599}, {}},
                    {{.move = points[1], .visits = 199}, {}}};
  weigh_by_visits(moves, analysis);
  const std::vector<CostedMove> expected = {{points[2], 100}, {points[1], 200}, {points[0], 20000}};
  for (size_t rank = 0; rank < expected.size(); ++rank) {
    EXPECT_EQ(moves[rank].move, expected[rank].move);
    EXPECT_FLOAT_EQ(moves[rank].cost, expected[rank].cost);
  }
}

// White is to move, and cannot stop two open threes.
PositionProof lost_by_white() {
  const Board board = drawn_board({".XXX", "", "", "", ".XXX", "O"}, Color::kWhite);
  return proved(board).value_or(PositionProof());
}

TEST(ProofFile, ComesBackWholeOrIsRefused) {
  const std::string bytes = lost_by_white().encode();
  const Path path = scratch_folder() / "p.proof";
  write_file_atomically(path, bytes);
  EXPECT_EQ(PositionProof::load(path).encode(), bytes);
  for (const std::string& copy : damaged_copies(bytes, 100)) {
    write_file_atomically(path, copy);
    // A changed header may state another claim, which is then true or refused.
    const auto agrees = [&] {
      const PositionProof proof = PositionProof::load(path);
      EXPECT_EQ(is_valid(proof, Defences::kInBulk), is_valid(proof, Defences::kOneByOne));
    };
    const std::string message = refusal(agrees);
    if (copy.size() < bytes.size()) {
      EXPECT_THAT(message, HasSubstr("p.proof"));
    }
  }
}

TEST(ProofGuide, WinsEveryImageAgainstRandomMovesWithinItsBound) {
  const PositionProof start = lost_by_white();
  ProofGuide guide;
  guide.add(lost_by_white());
  Random random(22);
  for (int round = 0; round < 200; ++round) {
    Game game(start.rules, Symmetry(round % kSymmetries, 9)(start.position));
    while (!game.board().is_over()) {
      const ProofPlace place = guide.place_of(game).value_or(ProofPlace());
      ASSERT_EQ(place.move.has_value(), game.board().to_move() == Color::kBlack);
      game.play(place.move ? *place.move : lively_move(game.board(), random));
    }
    EXPECT_EQ(game.board().outcome().result, Result::kBlack);
    EXPECT_LE(std::ssize(game.moves()), start.most_moves());
  }
  Game strayed(start.rules, start.position);
  strayed.play(parse_moves("J1 J9"));
  EXPECT_FALSE(guide.place_of(strayed));
}

TEST(ProofGames, DifferAndAreAllWon) {
  std::set<std::string> games;
  for_each_record(lost_by_white(), "p", [&](const Record& record) {
    EXPECT_EQ(record.replay().board().outcome().result, Result::kBlack);
    EXPECT_TRUE(games.insert(to_string(record.moves)).second);
  });
  EXPECT_GE(games.size(), 3) << "one for each block that needs an answer of its own";
}

}  // namespace
}  // namespace ninuki::testing
