#include "nn/network.h"

#include "nn/pattern/pattern_input.h"
#include "nn/pattern/row_product.h"
#include "nn/pattern/simd.h"
#include "tests/nn/noisy_model.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

std::vector<Evaluation> evaluations(const Network& network, const std::vector<Board>& boards) {
  const std::unique_ptr<Evaluator> evaluator = network.make_evaluator();
  std::vector<Evaluation> results(boards.size());
  for (size_t i = 0; i < boards.size(); ++i) evaluator->evaluate_one(boards[i], results[i]);
  return results;
}

// Over all values and logits.
float largest_gap(const std::vector<Evaluation>& ours, const std::vector<Evaluation>& theirs) {
  float gap = 0;
  for (size_t i = 0; i < ours.size(); ++i) {
    gap = std::max(gap, std::abs(ours[i].value - theirs[i].value));
    const auto our_logits = ours[i].all_logits();
    const auto their_logits = theirs[i].all_logits();
    for (int point = 0; point < kMaxPoints; ++point) {
      gap = std::max(gap, std::abs(our_logits[point] - their_logits[point]));
    }
  }
  return gap;
}

bool processor_has(std::string_view simd) {
  if (simd == "avx2") return __builtin_cpu_supports("avx2");
  if (simd == "avx512-no-vnni") return __builtin_cpu_supports("avx512bw");
  if (simd != "avx512") return true;
  return __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi2");
}

TEST(Growth, KeepsWhatAModelSaysAndGivesTheNewPartsWeights) {
  using enum Architecture;
  Random random(3);
  const std::vector<Board> boards = lively_positions({.size = 9}, 1, random);
  for (const Architecture architecture : {kPattern, kGated, kTower}) {
    const Model small =
        noisy_model({.size = 9}, {.blocks = 1, .hidden = 16, .architecture = architecture});
    const Model large = Model::decode(
        small.grown_to({.blocks = 3, .hidden = 24, .architecture = architecture}, 1).encode());
    EXPECT_LT(largest_gap(evaluations(*make_network(small, Arithmetic::kFloat), boards),
                          evaluations(*make_network(large, Arithmetic::kFloat), boards)),
              1e-4);
    EXPECT_NE(large.weights.at("value.hidden").values.back(), 0);
    EXPECT_EQ(small.grown_to(small.shape, 1).id(), small.id());
  }
}

TEST(Growth, GivesAGatedModelABroadcastThatChangesNothingYet) {
  Random random(3);
  const std::vector<Board> boards = lively_positions({.size = 9}, 1, random);
  Shape shape = {
      .blocks = 2, .hidden = 16, .architecture = Architecture::kGated, .broadcasts = false};
  const Model without = Model::decode(noisy_model({.size = 9}, shape).encode());
  EXPECT_EQ(without.shape, shape);
  shape.broadcasts = true;
  const Model with = Model::decode(without.grown_to(shape, 1).encode());
  EXPECT_EQ(with.shape, shape);
  EXPECT_EQ(largest_gap(evaluations(*make_network(without), boards),
                        evaluations(*make_network(with), boards)),
            0);
}

class PatternNetwork : public ::testing::TestWithParam<Architecture> {};
INSTANTIATE_TEST_SUITE_P(, PatternNetwork,
                         ::testing::Values(Architecture::kPattern, Architecture::kGated));

TEST_P(PatternNetwork, EveryWidthDilationAndInstructionSetMatchesThePlainOne) {
  for (const int channels : {32, 64, 96, 128}) {
    Random random(channels);
    const Rules rules{.size = channels == 32 ? 9 : 19};
    const Model model = noisy_model(rules, {.channels = channels,
                                            .blocks = 4,
                                            .hidden = 16,
                                            .architecture = GetParam(),
                                            .dilation = 5 - channels / 32});
    const std::vector<Board> boards = lively_positions(rules, 1, random);
    const auto plain = evaluations(*make_network(model, Arithmetic::kPlain), boards);
    const auto floats = make_network(model, Arithmetic::kFloat);
    const auto integers = make_network(model, Arithmetic::kInteger);
    limit_simd("scalar");
    ASSERT_EQ(simd_in_use(), "scalar");
    const auto portable = evaluations(*integers, boards);
    EXPECT_LT(largest_gap(portable, plain), 0.08);
    for (const char* simd : {"scalar", "avx2", "avx512-no-vnni", "avx512"}) {
      limit_simd(simd);
      // Or else a cap that did nothing would hold one instruction set against itself.
      ASSERT_EQ(simd_in_use() == simd, processor_has(simd)) << simd;
      SCOPED_TRACE(simd_in_use() + ", " + std::to_string(channels));
      EXPECT_LT(largest_gap(evaluations(*floats, boards), plain), 1e-4);
      EXPECT_EQ(largest_gap(evaluations(*integers, boards), portable), 0);
    }
  }
}

TEST(GatedNetwork, SumsInSixteenBitsHoldTheLargestProducts) {
  Random random(4);
  const std::vector<Board> boards = lively_positions({.size = 9}, 1, random);
  for (const float feature : {-kInnerCap, kInnerCap}) {
    Model model = noisy_model({.size = 9}, {.blocks = 1, .architecture = Architecture::kGated});
    // Every activation is at its cap, and all the products of a sum pull one way.
    std::ranges::fill(model.weights["trunk.context"].values, feature);
    for (const char* name : {"trunk.message", "trunk.pointwise"}) {
      std::ranges::fill(model.weights[name].values, feature / 256);
    }
    const auto integers = make_network(model);
    limit_simd("scalar");
    const auto portable = evaluations(*integers, boards);
    for (const char* simd : {"avx2", "avx512-no-vnni", "avx512"}) {
      limit_simd(simd);
      EXPECT_EQ(largest_gap(evaluations(*integers, boards), portable), 0) << simd;
    }
  }
}

TEST(RowProduct, EveryInstructionSetRoundsAsAPlainLoopDoes) {
  Random random(5);
  const auto noise = [&](size_t count) {
    std::vector<float> numbers(count);
    for (float& number : numbers) number = static_cast<float>(random.uniform() - 0.5);
    return numbers;
  };
  // The last takes a tile of every size, and leaves a few columns over.
  for (const size_t width : {1, 16, 256, 128 + 64 + 32 + 16 + 8 + 3}) {
    const std::vector<float> in = noise(21);
    const std::vector<float> matrix = noise(in.size() * width);
    const std::vector<float> start = noise(width);
    std::vector<float> expected = start;
    for (size_t at = 0; at < matrix.size(); ++at)
      expected[at % width] += in[at / width] * matrix[at];
    for (const char* simd : {"scalar", "avx2", "avx512-no-vnni", "avx512"}) {
      limit_simd(simd);
      std::vector<float> out = start;
      add_row_product(in, matrix.data(), out);
      EXPECT_EQ(out, expected) << simd << ", " << width;
    }
  }
}

TEST(PatternInput, EveryTacticalMoveIsNearAndEveryPatternHasARow) {
  Random random(6);
  PatternInput input;
  for (int round = 0; round < 20; ++round) {
    for (const Board& board : lively_positions(random_rules(random, kMaxSize), 1, random)) {
      input.encode(board, round % 2 == 0 ? Architecture::kPattern : Architecture::kGated);
      PointSet near;
      for (int i = 0; i < input.count; ++i) {
        near.insert(input.points[i]);
        ASSERT_LT(std::ranges::max(input.table_rows[i]), kTableRows);
      }
      PointSet with_tactics = near;
      for (const Mark mark : {Mark::kFivePoint, Mark::kFourPoint, Mark::kCapturePoint}) {
        for (const Color color : kColors) with_tactics |= board.grid().points(mark, color);
      }
      ASSERT_EQ(with_tactics, near);
    }
  }
}

TEST(GatedNetwork, TellsApartOpeningMovesFourPointsFromAnyStone) {
  const Model model = noisy_model({}, {.blocks = 1, .architecture = Architecture::kGated});
  const Point centre = model.rules.centre();
  Board board(model.rules);
  board.play(centre);
  const Evaluation evaluation = evaluations(*make_network(model), {board}).front();
  EXPECT_NE(evaluation.all_logits()[shifted(centre, 0, 4).index()], evaluation.far_logit);
  EXPECT_EQ(evaluation.all_logits()[shifted(centre, 0, 5).index()], evaluation.far_logit);
}

TEST(Model, AFileKeepsRulesShapeLineageAndId) {
  Model model =
      noisy_model(Rules::parse("pente,size=13"), {.channels = 32, .blocks = 1, .hidden = 8});
  model.lineage = {.seed = 1,
                   .generation = 2,
                   .games = 3,
                   .positions = 4,
                   .steps = 5,
                   .parent = "p",
                   .origin = "o"};
  const Path path = scratch_folder() / "m.safetensors";
  model.save(path);
  const Model loaded = Model::load(path);
  EXPECT_EQ(loaded.rules, model.rules);
  EXPECT_EQ(loaded.shape, model.shape);
  EXPECT_EQ(loaded.lineage, model.lineage);
  EXPECT_EQ(loaded.id(), model.id());
  model.weights["policy.far"].values[0] += 1;
  EXPECT_NE(loaded.id(), model.id());

  for (const std::string& damaged : damaged_copies(read_file(path), 20)) {
    write_file_atomically(path, damaged);
    EXPECT_THAT(refusal([&] { Model::load(path); }), HasSubstr("m.safetensors: "));
  }
}

TEST(Model, DilationMakesAnotherModelUnderAnotherArchitectureName) {
  Model model = Model::random({}, {.blocks = 3, .hidden = 8}, 1);
  EXPECT_EQ(model.to_tensor_file().text("architecture"), "line-pattern-1");
  for (int dilation = 2; dilation <= kMaxDilation; ++dilation) {
    const uint64_t before = model.id();
    model.shape.dilation = dilation;
    EXPECT_NE(model.id(), before);
    EXPECT_EQ(Model::decode(model.encode()).shape, model.shape);
  }
  TensorFile file = model.to_tensor_file();
  EXPECT_EQ(file.text("architecture"), "line-pattern-2");
  file.metadata["dilation"] = std::to_string(kMaxDilation + 1);
  EXPECT_THAT(refusal([&] { Model::from_tensor_file(file); }), HasSubstr("dilation: "));
}

TEST(Model, WeightsThatAreNotFiniteAreNeverSaved) {
  Model model = Model::random({}, {}, 1);
  model.weights["value.out"].values[3] = NAN;
  const Path path = scratch_folder() / "m.safetensors";
  EXPECT_THROW(model.save(path), std::runtime_error);
  EXPECT_FALSE(exists(path));
}

}  // namespace
}  // namespace ninuki::testing
