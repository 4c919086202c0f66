#include "mcts/search.h"

#include <numeric>
#include <set>

#include "core/notation.h"
#include "mcts/engine.h"
#include "mcts/gumbel.h"
#include "nn/network.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr const char* kQuiet = "K10 L10 G9 H9 J9 L11";

const Network& untrained_network() {
  static const auto network =
      make_network(Model::random({}, {.channels = 32, .blocks = 1, .hidden = 8}, 1));
  return *network;
}

std::vector<int64_t> visits_of(const Search& search) {
  std::vector<int64_t> visits(search.move_count());
  for (int move = 0; move < search.move_count(); ++move) visits[move] = search.report(move).visits;
  return visits;
}

TEST(Search, ProofsAgreeWithExhaustiveSearch) {
  Random random(8);
  std::array<int, 3> proved{};
  for (int round = 0; round < 3000; ++round) {
    std::optional<Board> board = endgame(random);
    if (!board) continue;
    SCOPED_TRACE(board->rules().to_string() + " " + position_text(board->position(), 9));
    Engine engine(FlatNetwork(), {.threads = 1 + round % 2, .memory_mb = 16});
    const SearchResult found = engine.think(*board, {.visits = 3000});
    if (!found.proof.is_known()) continue;
    const int truth = minimax(*board);
    ASSERT_EQ(found.proof.value(), truth);
    board->play(found.move);
    ASSERT_EQ(-minimax(*board), truth);
    ++proved[truth + 1];
  }
  EXPECT_GT(std::ranges::min(proved), 5) << "losses, draws and wins must all be met";
}

TEST(Search, ProvesALossAtTheRootAndResistsLongest) {
  // Black wins in three by the open three on top, or else in five from G3.
  const Board board =
      drawn_board({"..XXX.", "", "", ".....X", ".....X", "OXXX..", ""}, Color::kWhite);
  const SearchResult found = Engine(FlatNetwork(), {}).think(board, {.visits = 1000});
  EXPECT_EQ(found.proof, Proof::loss_in(6));
  EXPECT_EQ(found.move.y(), 7);
}

TEST(Search, TriesTheOtherMovesOnceTheLikelyOnesAllLose) {
  // G3 makes an open three. The two moves that the flat network likes best do not stop it.
  const Board board = drawn_board({"...XX", ""}, Color::kBlack);
  RootMoves only{.left_out = board.legal_moves()};
  only.left_out.erase(parse_point("G3"));
  Search search({.width = 2}, 16 * kMegabyte);
  const std::unique_ptr<Evaluator> evaluator = FlatNetwork().make_evaluator();
  Playout playout;
  evaluator->evaluate_one(board, playout.evaluation);
  search.set_root(board, playout.evaluation, only);
  const auto value_after = [&](int playouts) {
    for (int i = 0; i < playouts; ++i) {
      if (search.gather(playout) != Search::Step::kNeedsEvaluation) continue;
      evaluator->evaluate_one(playout.board, playout.evaluation);
      search.back_up(playout);
    }
    return search.report(0).value;
  };
  EXPECT_EQ(value_after(3), 1);
  EXPECT_FALSE(search.root().proof.load().is_known());
  // As few as self-play gives a move, were its network to like the defences.
  EXPECT_LT(value_after(200), 0.9);
  EXPECT_THAT(to_string(search.line(0).at(1)), ::testing::AnyOf("D3", "H3"));
}

TEST(Search, ALongAnalysisTriesEvenTheMovesThatTheNetworkRulesOut) {
  const Board board = board_of(kQuiet);
  const auto untried_after = [&](int64_t visits) {
    // So cold a root leaves the network's first choice with all of the prior.
    Engine engine(untrained_network(), {.memory_mb = 256, .root_temperature = 1e-6});
    engine.analyze(board, {.visits = visits});
    return std::ranges::count(visits_of(engine.search()), 0);
  };
  EXPECT_GT(untried_after(9'000), 100);
  EXPECT_EQ(untried_after(10'500), 0);
}

TEST(Search, TakesTheQuickestWin) {
  const Board board = drawn_board({"XXX..", ".....", "XXXX."}, Color::kBlack);
  const SearchResult found = Engine(FlatNetwork(), {}).think(board, {.visits = 100});
  EXPECT_EQ(found.proof, Proof::win_in(1));
}

TEST(Search, OneThreadRepeatsExactly) {
  Engine engine(untrained_network(), {});
  engine.think(board_of(kQuiet), {.visits = 2000});
  const std::vector<int64_t> first = visits_of(engine.search());
  engine.new_game();
  engine.think(board_of(kQuiet), {.visits = 2000});
  EXPECT_EQ(visits_of(engine.search()), first);
}

TEST(Search, TheCacheChangesNothing) {
  const auto visits_with = [](int entries) {
    Engine engine(untrained_network(), {.cache_entries = entries});
    engine.think(board_of(kQuiet, "ninuki,pairs_to_win=1"), {.visits = 500});
    engine.think(board_of(kQuiet), {.visits = 5000});
    return visits_of(engine.search());
  };
  EXPECT_EQ(visits_with(100), visits_with(0));
  EXPECT_EQ(visits_with(10'000), visits_with(0));
}

TEST(Search, KeepsTheSubtreeOfTheMovesPlayed) {
  for (const bool reuse : {true, false}) {
    Engine engine(untrained_network(), {.reuse_tree = reuse});
    Board board = board_of(kQuiet);
    engine.think(board, {.visits = 20'000});
    const std::vector<Point> line = engine.search().line(engine.search().best_move());
    board.play(line.at(0));
    board.play(line.at(1));
    engine.think(board, {.visits = 10});
    EXPECT_EQ(engine.search().root().visits > 10, reuse);
  }
}

TEST(Search, EvaluatesEachPositionOnceEvenAcrossSearches) {
  const auto repeats_with = [](bool transpositions) {
    Search search({.width = 4, .transpositions = transpositions}, 16 * kMegabyte);
    const std::unique_ptr<Evaluator> evaluator = FlatNetwork().make_evaluator();
    std::set<uint64_t> seen;
    int repeats = 0;
    Playout playout;
    for (int round = 0; round < 2; ++round) {
      evaluator->evaluate_one(board_of(kQuiet), playout.evaluation);
      search.set_root(board_of(kQuiet), playout.evaluation);
      for (int i = 0; i < 1000; ++i) {
        if (search.gather(playout, 0) != Search::Step::kNeedsEvaluation) continue;
        repeats += static_cast<int>(!seen.insert(playout.board.hash()).second);
        evaluator->evaluate_one(playout.board, playout.evaluation);
        search.back_up(playout);
      }
    }
    EXPECT_EQ(search.report(0).visits, 2000);
    EXPECT_GT(seen.size(), 500);
    return repeats;
  };
  EXPECT_EQ(repeats_with(true), 0);
  EXPECT_GT(repeats_with(false), 100);
}

TEST(Search, ABetterValueOutweighsMoreVisitsByTheChoiceWeight) {
  const auto choice_with = [](float weight) {
    Search search({}, 4 * kMegabyte);
    Playout playout;
    FlatNetwork().make_evaluator()->evaluate_one(board_of("K10"), playout.evaluation);
    search.set_root(board_of("K10"), playout.evaluation, {.choice_weight = weight});
    // Move 0 is worth 0 over two visits, and move 1 is worth 0.1 over one: log 2 is 0.69.
    for (const int move : {0, 0, 1}) {
      EXPECT_EQ(search.gather(playout, move), Search::Step::kNeedsEvaluation);
      playout.evaluation.value = move == 1 ? -0.1F : 0;
      search.back_up(playout);
    }
    return search.best_move();
  };
  EXPECT_EQ(choice_with(6.8F), 0);
  EXPECT_EQ(choice_with(7), 1);
}

TEST(Search, StopsAtItsMemoryCapAndStillMoves) {
  Engine engine(untrained_network(), {.memory_mb = 4});
  Board board = board_of(kQuiet);
  for (int again = 0; again < 3; ++again) {
    const SearchResult found = engine.think(board, {.visits = 1'000'000'000});
    EXPECT_NEAR(static_cast<double>(engine.search().bytes_used()) / kMegabyte, 2, 0.1);
    EXPECT_GT(found.playouts, 1);
    ASSERT_TRUE(board.is_legal(found.move));
    if (again == 1) board.play(found.move);
  }
}

TEST(Search, OneVisitIsTheNetworkAlone) {
  const Board board = drawn_board({"XXXX."}, Color::kBlack);
  const SearchResult found = Engine(FlatNetwork(), {}).think(board, {.visits = 1});
  EXPECT_EQ(to_string(found.move), "A1");
  EXPECT_FALSE(found.proof.is_known());
}

TEST(Limits, ABudgetNeverExceedsTheClock) {
  for (const double remaining : {0.0, 0.001, 0.05, 2.0, 600.0}) {
    for (const Clock clock :
         {Clock{remaining, 0, 0}, Clock{remaining, 30, 0}, Clock{remaining, 0, 1}}) {
      const double budget = Limits{.clock = clock}.time_budget().value_or(-1);
      EXPECT_LE(budget, 0.95 * remaining);
      EXPECT_GE(budget, remaining / 20);
    }
  }
}

int gumbel_search(Search& search, const Board& board, const GumbelRoot::Config& config,
                  Random& random) {
  const std::unique_ptr<Evaluator> evaluator = FlatNetwork().make_evaluator();
  Playout playout;
  evaluator->evaluate_one(board, playout.evaluation);
  search.forget();
  search.set_root(board, playout.evaluation);
  GumbelRoot root(search, config, random);
  while (const std::optional<int> move = root.next_move()) {
    if (search.gather(playout, move) != Search::Step::kNeedsEvaluation) continue;
    evaluator->evaluate_one(playout.board, playout.evaluation);
    search.back_up(playout);
  }
  return root.chosen_move();
}

TEST(Gumbel, HalvesItsSampledMovesWithinItsBudget) {
  Search search({}, 4 * kMegabyte);
  Random random(9);
  const int chosen =
      gumbel_search(search, board_of("K10"), {.visits = 48, .sampled_moves = 8}, random);
  std::vector<int64_t> visits = visits_of(search);
  EXPECT_EQ(visits[chosen], 14);
  std::erase(visits, 0);
  std::ranges::sort(visits);
  EXPECT_THAT(visits, ElementsAre(2, 2, 2, 2, 6, 6, 14, 14));
}

TEST(Gumbel, FindsTheDefenceThatItDidNotSample) {
  Search search({}, 4 * kMegabyte);
  const Board board = drawn_board({"..XXX"}, Color::kWhite);
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const int chosen = gumbel_search(search, board, {.visits = 200, .sampled_moves = 2}, random);
    EXPECT_THAT(to_string(search.report(chosen).move), ::testing::AnyOf("C2", "G2"));
    // It must have got there by refuting others, and then have searched the defence.
    const std::vector<int64_t> visits = visits_of(search);
    EXPECT_GT(search.move_count() - std::ranges::count(visits, 0), 2);
    EXPECT_GT(visits[chosen], 20);
  }
}

// Searches K10 as if the network knew what each root move is worth.
int scripted_search(Search& search, const GumbelRoot::Config& config, Random& random,
                    const std::function<float(int)>& value_of_move) {
  Playout playout;
  FlatNetwork().make_evaluator()->evaluate_one(board_of("K10"), playout.evaluation);
  search.forget();
  search.set_root(board_of("K10"), playout.evaluation);
  GumbelRoot root(search, config, random);
  while (const std::optional<int> move = root.next_move()) {
    if (search.gather(playout, move) != Search::Step::kNeedsEvaluation) continue;
    FlatNetwork().make_evaluator()->evaluate_one(playout.board, playout.evaluation);
    playout.evaluation.value = value_of_move(*move) * (playout.path.size() % 2 == 0 ? 1.0F : -1.0F);
    search.back_up(playout);
  }
  return root.chosen_move();
}

TEST(Gumbel, NoiseChoosesTheMoveOnlyWhenAskedTo) {
  Search search({}, 4 * kMegabyte);
  const auto mistakes = [&](bool noise_chooses) {
    int count = 0;
    for (int seed = 0; seed < 20; ++seed) {
      Random random(seed);
      const int chosen = scripted_search(
          search, {.visits = 16, .sampled_moves = 4, .noise_chooses = noise_chooses}, random,
          [](int move) { return static_cast<float>(move) * 1e-4F; });
      const std::vector<int64_t> visits = visits_of(search);
      count += static_cast<int>(std::reduce(visits.begin() + chosen + 1, visits.end()) > 0);
    }
    return count;
  };
  EXPECT_EQ(mistakes(false), 0);
  EXPECT_GT(mistakes(true), 5);
}

TEST(Gumbel, NeverPlaysAProvedLossWhileAMoveItTriedHolds) {
  Search search({}, 4 * kMegabyte);
  Random random(3);
  int with_both_kinds = 0;
  for (const Board& board : lively_positions({.size = 9}, 30, random)) {
    const int chosen = gumbel_search(search, board, {.visits = 128, .sampled_moves = 8}, random);
    int64_t losers = 0;
    int64_t most_visits_of_a_holder = 0;
    int64_t all_visits = 0;
    for (int move = 0; move < search.move_count(); ++move) {
      const MoveReport report = search.report(move);
      all_visits += report.visits;
      if (report.proof.is_loss()) {
        losers += report.visits;
      } else {
        most_visits_of_a_holder = std::max(most_visits_of_a_holder, report.visits);
      }
    }
    if (losers == 0 || most_visits_of_a_holder == 0) continue;
    ++with_both_kinds;
    ASSERT_FALSE(search.report(chosen).proof.is_loss());
    // What is left once the losers are known goes to the defences.
    if (!search.root().proof.load().is_known() && all_visits - losers > 16) {
      ASSERT_GT(most_visits_of_a_holder, 1);
    }
  }
  EXPECT_GT(with_both_kinds, 20);
}

TEST(Gumbel, APriorWeightBelowOneDrawsMovesOfEqualWorthLevel) {
  const std::array<MoveReport, 2> moves = {
      {{.prior = 0.99F, .visits = 8}, {.prior = 0.01F, .visits = 8}}};
  const std::vector<float> policy = improved_policy(moves, 0, 0.25, 0.5);
  EXPECT_NEAR(policy[0] / policy[1], std::sqrt(99), 1e-3);
}

TEST(Gumbel, TheImprovedPolicyFollowsItsFormula) {
  const std::array<MoveReport, 3> moves = {{{.prior = 0.5F, .visits = 2, .value = -0.1F},
                                            {.prior = 0.3F, .visits = 10, .value = 0.1F},
                                            {.prior = 0.2F}}};
  const std::vector<float> policy = improved_policy(moves, 0.3F, 0.1);
  const double blend = (0.3 + 12 * (0.5 * -0.1 + 0.3 * 0.1) / 0.8) / 13;
  EXPECT_NEAR(policy[1] / policy[0], 0.3 / 0.5 * std::exp(6 * 0.2), 1e-4);
  EXPECT_NEAR(policy[2] / policy[0], 0.2 / 0.5 * std::exp(6 * (blend + 0.1)), 1e-4);
  EXPECT_NEAR(policy[0] + policy[1] + policy[2], 1, 1e-6);
}

}  // namespace
}  // namespace ninuki::testing
