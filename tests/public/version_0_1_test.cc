// A program written against version 0.1. It must keep compiling and passing, so never edit it.
#include <gtest/gtest.h>

#include "core/board.h"
#include "core/game.h"
#include "core/notation.h"
#include "core/point.h"
#include "core/records.h"
#include "core/rules.h"
#include "core/symmetry.h"
#include "core/win_proof.h"
#include "mcts/engine.h"
#include "mcts/solver.h"
#include "nn/evaluator.h"
#include "nn/model.h"
#include "nn/network.h"

namespace {

using namespace ninuki;

TEST(Version01, RulesAndNotation) {
  const int size = 19;
  const Rules rules = Rules::parse("pente");
  EXPECT_EQ(rules, (Rules{size, 5, true, false, Ban::kNone, true}));
  EXPECT_TRUE(is_board_size(rules.size));
  Game game(rules);
  game.play(parse_moves("K10 L10 N13"));
  game.undo();
  Board board = game.board();
  const Board::Played played = board.play(parse_point("A1"));
  board.undo(played);
  {
    const TrialMove trial(board, Point(0, 0));
  }
  EXPECT_EQ(board.legality(shifted(rules.centre(), 1, 1)), Legality::kOpening);
  EXPECT_EQ(parse_position(position_text(board.position(), size), size), board.position());
  EXPECT_EQ(judge(Board(rules), game.moves()).plies, 2);
  EXPECT_EQ(to_relative(game.moves()[1], size), "R1");
  EXPECT_THROW(game.play(rules.centre()), std::runtime_error);
}

TEST(Version01, Symmetry) {
  Board board;
  board.play(board.rules().centre());
  const MoveImages images(board);
  EXPECT_EQ(images.symmetries().size(), kSymmetries);
  EXPECT_EQ(to_string(images.chief(parse_point("J10"))), "L10");
  EXPECT_EQ(images.chiefs(board.legal_moves()).size(), 54);
  EXPECT_TRUE(MoveImages::outranks(Point(2, 0), Point(1, 5)));
  EXPECT_EQ(Symmetry(5, 19).inverse()(Symmetry(5, 19)(Point(1, 2))), Point(1, 2));
  EXPECT_EQ(canonical_form(board.position(), 19).key, canonical_hash(board));
}

TEST(Version01, Records) {
  const std::vector<Record> records = parse_records("K10 L10 1-0\nK10 I9\n", "games", 19);
  ASSERT_EQ(records.size(), 2);
  EXPECT_NE(records[1].error, "");
  Record record = Record::of(records[0].replay());
  record.remarks[1] = Remark{"Centre", Judgement::kGood};
  record.players[0] = RecordedPlayer{"First", 1500};
  const Record read = parse_records_strictly(write_record(record, RecordFormat::kSgf), "sgf").at(0);
  EXPECT_EQ(read.remarks, record.remarks);
  EXPECT_EQ(records[0].result_of(records[0].replay()), Result::kBlack);
}

TEST(Version01, ModelsSearchAndProofs) {
  const Model model = Model::load("tests/data/formats/1/dilated.safetensors");
  EXPECT_EQ(model.shape, (Shape{32, 3, 8, Architecture::kPattern, 3}));
  EXPECT_EQ(Model::decode(model.encode()).id(), model.id());
  EXPECT_EQ(Model::random(model.rules, Shape(), 1).weights.count("trunk.depthwise_bias"), 1);
  const std::shared_ptr<const Network> network =
      make_network(model, Arithmetic::kInteger, Device::kCpu);
  Game game(model.rules);
  game.play(parse_moves("E5 A1 F5 A3 D5 J9"));
  Evaluation evaluation;
  network->make_evaluator()->evaluate_one(game.board(), evaluation);
  EXPECT_TRUE(game.board().is_legal(first_choice(game.board(), evaluation)));

  Engine engine(*network, EngineConfig{.search = SearchConfig(), .threads = 1, .memory_mb = 16});
  const Engine::Runner runner = [](int, const std::function<bool(int)>& step) {
    while (step(0)) {
    }
  };
  const Thought thought = engine.think(game.board(), Limits{.visits = 100}, runner);
  EXPECT_EQ(thought.proof, Proof::win_in(3));
  EXPECT_EQ(engine.search().report(engine.search().best_move()).move, thought.move);
  const Analysis analysis = engine.analyze(game.board(), {.visits = 100}, AnalysisOptions());
  EXPECT_EQ(win_rate(analysis.value), 1);

  const Solution solution = solve(game.board(), *network, SolverConfig(), {.visits = 100});
  EXPECT_EQ(solution.end, Solution::End::kProved);
  EXPECT_TRUE(check_proof(solution.win.value_or(WrittenWin()).proof).is_valid);
  EXPECT_TRUE(check_proof(WinProof::load("tests/data/formats/1/win.proof")).is_valid);
}

}  // namespace
