#include "base/random.h"
#include "solver/proof/bit_coder.h"
#include "solver/proof/proof_file.h"
#include "solver/proof/step_packing.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

TEST(BitCoder, ComesBackInLittleMoreThanTheEntropy) {
  constexpr int kDecisions = 100'000;
  const auto code_all = [](BitCoder& bits) {
    Random random(24);
    for (int i = 0; i < kDecisions; ++i) {
      const bool value = random.chance(0.05) == (i % 2 == 0);
      ASSERT_EQ(bits.decide(0, bits.is_writing() && value, {clue(i % 2)}), value);
    }
    EXPECT_EQ(bits.plain_number(bits.is_writing() ? 0x7654321F : 0, 31), 0x7654321F);
  };
  BitCoder writer;
  code_all(writer);
  const std::string bytes = writer.bytes();
  BitCoder reader(bytes);
  code_all(reader);
  EXPECT_TRUE(reader.is_at_end());
  constexpr double kBitsEach = 0.2864;  // The entropy of one chance in twenty.
  EXPECT_NEAR(8.0 * static_cast<double>(bytes.size()) / kDecisions, kBitsEach, 0.01);
}

// Its few moves and defences clash and capture, as no true proof's would.
StepId add_random_steps(Strategy& strategy, int count, Random& random) {
  const auto any_step = [&] { return static_cast<StepId>(random.below(strategy.size() + 1)); };
  StepId last = kWinAtOnce;
  while (count-- > 0) {
    std::vector<Strategy::Answer> answers;
    for (int x = 0; x < 6; ++x) {
      if (random.chance(0.4)) answers.push_back({.defence = {x, 0}, .next = any_step()});
    }
    last = strategy.add(Point::from_index(static_cast<int>(random.below(6))), any_step(), answers);
  }
  return last;
}

TEST(PackedSteps, ComeBackFromTheirChangesToAnyTwin) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Random same(seed);
    Strategy written;
    Strategy read;
    add_random_steps(written, seed % 3 * 50, random);
    add_random_steps(read, seed % 3 * 50, same);
    const PackingStart start{
        .winner = kColors[seed % 2],
        .shared = {.count = static_cast<StepId>(read.size()),
                   .twin = static_cast<StepId>(random.below(read.size() + 1))}};
    const StepId first = add_random_steps(written, 5 * seed, random);
    const StepId back = unpack_steps(read, pack_steps(written, first, start), start);
    ASSERT_EQ(read.encode(back), written.encode(first));
  }
}

TEST(PackedSteps, AreRefusedIfCutShortOrFollowedByMore) {
  Random random(25);
  Strategy strategy;
  const std::string bytes = pack_steps(strategy, add_random_steps(strategy, 100, random), {});
  const auto refusal_of = [](const std::string& damaged) {
    Strategy read;
    return refusal([&] { unpack_steps(read, damaged, {}); });
  };
  EXPECT_THAT(refusal_of(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of(bytes + '\0'), HasSubstr("more after"));
}

// It fails if anything that the odds rest on has changed, such as what a Grid marks.
TEST(PackedSteps, OfStoredProofsAreThoseOfTheVersionBefore) {
  for (const std::string name : {"base.proof", "win.proof"}) {
    const PositionProof before = PositionProof::load("tests/data/formats/3/" + name);
    const PositionProof packed = PositionProof::load("tests/data/formats/4/" + name);
    EXPECT_EQ(packed.strategy.encode(packed.first), before.strategy.encode(before.first));
    EXPECT_LT(2 * before.encode().size(), read_file("tests/data/formats/3/" + name).size());
  }
}

}  // namespace
}  // namespace ninuki::testing
