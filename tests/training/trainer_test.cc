#include "training/loop/trainer.h"

#include <numbers>

#include "arena/match/match.h"
#include "nn/network.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

TrainConfig tiny_config() {
  return {.run = {.generation_positions = 500, .keep_every = 4, .keep_newest = 2},
          .rules = {.size = 9, .pairs_to_win = 2},
          .network = {.channels = 32, .blocks = 1, .hidden = 16},
          .selfplay = {.first_visits = 16, .visits = 16},
          .window = {.min_positions = 1000},
          .learner = {.batch = 64, .reuse = 4},
          .rating = {.cpu_share = 0}};
}

struct Training {
  std::vector<Metrics> generations;
  std::string notices;
  Counters counters;
};

Training train(const RunFolder& folder, const TrainConfig& config, int64_t games, int threads = 1,
               const std::optional<Model>& init = {}) {
  Training training;
  Trainer trainer(folder, config, init,
                  [&](const std::string& notice) { training.notices += notice; });
  trainer.run({.total_games = games}, threads, {},
              [&](const Metrics& metrics) { training.generations.push_back(metrics); });
  training.counters = trainer.counters();
  return training;
}

Path newest_model(const RunFolder& folder) { return resolve_model_path(folder.root()); }

// Self-play gets harder to call as the player gets better, so the value loss that a run logs need
// not fall. This is against the results of another run's games, near their ends: a weak player's
// openings say so little of the result that a processor's rounding would decide the test.
double value_loss_of(const Path& model, const RunFolder& other_run, const TrainConfig& config) {
  const auto evaluator = make_network(Model::load(model))->make_evaluator();
  const TargetRecipe recipe{.value_lambda = 1, .value_scale = config.selfplay.value_scale};
  Losses losses;
  const DecodedFrames frames = GameStore::segments_in(other_run.games_path()).at(0).read();
  for (StoredGame game : frames.games) {
    constexpr int kLastMoves = 6;
    if (game.searches.size() > kLastMoves)
      game.searches.erase(game.searches.begin(), game.searches.end() - kLastMoves);
    losses += losses_on(TrainingGame(game, recipe), *evaluator);
  }
  return losses.mean_value();
}

TEST(Training, BeatsItsUntrainedSelfAndBothLossesFall) {
  const RunFolder folder(scratch_folder());
  const TrainConfig config = tiny_config();
  const std::vector<Metrics> generations = train(folder, config, 1500).generations;
  Losses last;
  for (const Metrics& metrics : std::span(generations).last(6)) last += metrics.recent.losses;
  EXPECT_LT(last.mean_policy(), 0.7 * generations.front().recent.losses.mean_policy());

  const RunFolder other_run(scratch_folder());
  TrainConfig other_config = config;
  other_config.run.seed = 2;
  other_config.selfplay.uneven_share = 0.9;
  train(other_run, other_config, 300);
  const double before = value_loss_of(folder.model_path(0), other_run, config);
  const double after = value_loss_of(newest_model(folder), other_run, config);
  // A head that has died scores ln 2.
  EXPECT_LT(after, std::min(before, std::numbers::ln2) - 0.1);

  const Entrant untrained = Entrant::from_model("untrained", Model::load(folder.model_path(0)));
  const PlayerSettings settings{.visits = 16};
  Match match(
      {.rules = config.rules,
       .entrants = {Entrant::from_model("trained", Model::load(newest_model(folder))), untrained},
       .settings = {settings, settings},
       .openings = OpeningSource::generated(config.rules, untrained.model, 1),
       .pairs = 40},
      MatchFolder(scratch_folder()));
  match.play(1, {}, [](const MatchGames&) {});
  EXPECT_GT(estimate_elo(match.standing().score.pentanomial).low, 200);
}

TEST(Training, OneThreadAndOneSeedRepeatExactlyWhateverRatingDoes) {
  const auto model_bytes = [](int64_t seed, double rating_share) {
    const RunFolder folder(scratch_folder());
    TrainConfig config = tiny_config();
    config.run.seed = seed;
    config.rating.cpu_share = rating_share;
    train(folder, config, 100);
    return read_file(newest_model(folder));
  };
  const std::string first = model_bytes(1, 0);
  EXPECT_TRUE(first == model_bytes(1, 0.2));
  EXPECT_FALSE(first == model_bytes(2, 0));
}

TEST(Training, StepsArePacedByFreshPositions) {
  const TrainConfig config = tiny_config();
  const Counters counters = train(RunFolder(scratch_folder()), config, 200, 2).counters;
  const double reuse = static_cast<double>(counters.steps * config.learner.batch) /
                       static_cast<double>(counters.positions);
  EXPECT_LE(reuse, config.learner.reuse);
  // The first positions only fill the window, and the last may still be owed.
  EXPECT_GT(reuse, 0.75 * config.learner.reuse);
}

TEST(Training, ALearnerGoesOnFromItsStateAsIfNeverStopped) {
  const TrainConfig config = tiny_config();
  Sample sample{.board = Board(config.rules), .policy = {{Point(3, 3), 65535}}, .value = 0.5F};
  sample.board.play(config.rules.centre());
  const std::vector<Sample> batch(4, sample);
  Model model = Model::random(config.rules, config.network, 1);
  Learner first(model, config.learner);
  for (int step = 0; step < 3; ++step) first.step(batch, step, 100);
  model.weights = first.averaged_weights();
  Learner second(model, config.learner, first.state());
  first.step(batch, 3, 100);
  second.step(batch, 3, 100);
  EXPECT_TRUE(first.state() == second.state());
  EXPECT_TRUE(first.averaged_weights() == second.averaged_weights());

  sample.value = NAN;
  EXPECT_THROW(second.step({&sample, 1}, 4, 100), std::runtime_error);
  EXPECT_TRUE(first.state() == second.state());
}

TEST(Training, AStepIsTheSameOnAnyNumberOfThreads) {
  const TrainConfig config = tiny_config();
  Random random(1);
  std::vector<Sample> batch;
  for (const Board& board : lively_positions(config.rules, 4, random)) {
    batch.push_back({.board = board, .policy = {{lively_move(board, random), 65535}}, .value = 1});
  }
  ASSERT_GE(batch.size(), 48);
  const auto momentum_on = [&](int threads) {
    Learner learner(Model::random(config.rules, config.network, 1), config.learner);
    learner.step(batch, 0, 0, threads);
    return learner.state().at("momentum/trunk.depthwise").values;
  };
  const std::vector<float> alone = momentum_on(1);
  const float size = std::ranges::max(alone);
  ASSERT_GT(size, 0);
  EXPECT_THAT(momentum_on(3), ::testing::Pointwise(::testing::FloatNear(1e-3F * size), alone));
}

TEST(Training, ResumesWithItsCountersAndWindow) {
  const RunFolder folder(scratch_folder());
  const Metrics before = train(folder, tiny_config(), 100).generations.back();
  EXPECT_TRUE(train(folder, tiny_config(), 100).generations.empty());
  const Metrics after = train(folder, tiny_config(), 101).generations.at(0);
  EXPECT_EQ(after.counters.generation, before.counters.generation + 1);
  EXPECT_EQ(after.counters.games, 101);
  EXPECT_GE(after.counters.steps, before.counters.steps);
  EXPECT_GT(after.counters.cpu_seconds, before.counters.cpu_seconds);
  EXPECT_GT(after.window, before.window - 80);
}

TEST(Training, FinishesAPublicationThatWasCutShort) {
  const RunFolder folder(scratch_folder());
  const int64_t generation = train(folder, tiny_config(), 60).counters.generation;
  const std::string model = read_file(folder.model_path(generation));
  const Path metrics = folder.root() / "metrics.jsonl";
  const std::string lines = read_file(metrics);
  remove(folder.model_path(generation));
  resize_file(metrics, lines.size() - 40);
  train(folder, tiny_config(), 0);
  EXPECT_TRUE(read_file(folder.model_path(generation)) == model);
  EXPECT_EQ(read_file(metrics), lines);
}

TEST(Training, FallsBackFromADamagedCheckpointAndSaysSo) {
  const RunFolder folder(scratch_folder());
  const int64_t generation = train(folder, tiny_config(), 60).counters.generation;
  resize_file(folder.root() / "checkpoint.safetensors", 1000);
  const Training resumed = train(folder, tiny_config(), 61);
  EXPECT_THAT(resumed.notices,
              HasSubstr("going back to generation " + std::to_string(generation - 1)));
  EXPECT_EQ(resumed.counters.games, 61);
  EXPECT_EQ(folder.history().size(), resumed.counters.generation);
}

TEST(Training, RefusesToResumeAsAnotherRun) {
  const RunFolder folder(scratch_folder());
  TrainConfig config = tiny_config();
  train(folder, config, 0);
  config.learner.reuse = 1;
  train(folder, config, 0);
  EXPECT_EQ(folder.config().learner.reuse, 1);
  EXPECT_THAT(
      refusal([&] { train(folder, config, 0, 1, Model::random(config.rules, config.network, 9)); }),
      HasSubstr("--init"));
  config.network.blocks = 2;
  EXPECT_THAT(refusal([&] { train(folder, config, 0); }), HasSubstr("network.blocks = 1"));
}

TEST(Training, StartsFromAGivenModelAndKeepsItsLineage) {
  const RunFolder first(scratch_folder());
  const RunFolder second(scratch_folder());
  train(first, tiny_config(), 40);
  const Model origin = Model::load(newest_model(first));
  train(second, tiny_config(), 10, 1, origin);
  train(second, tiny_config(), 20, 1, origin);
  EXPECT_EQ(Model::load(second.model_path(0)).id(), origin.id());
  EXPECT_EQ(Model::load(newest_model(second)).lineage.games, 60);
  EXPECT_EQ(second.history().back().games, 20);
}

TEST(Training, AGivenModelMayTakeAnotherDilationButARunMayNot) {
  const RunFolder folder(scratch_folder());
  TrainConfig config = tiny_config();
  const Model origin = Model::random(config.rules, config.network, 9);
  config.network.dilation = 2;
  train(folder, config, 0, 1, origin);
  const Model first = Model::load(folder.model_path(0));
  EXPECT_EQ(first.shape, config.network);
  EXPECT_EQ(first.weights.at("trunk.depthwise").values,
            origin.weights.at("trunk.depthwise").values);
  config.network.dilation = 3;
  EXPECT_THAT(refusal([&] { train(folder, config, 0); }), HasSubstr("--set network.dilation=2"));
}

TEST(Training, ThinsItsModelsButKeepsEveryNthTheNewestAndThePinned) {
  const RunFolder folder(scratch_folder());
  TrainConfig config = tiny_config();
  config.run.generation_positions = 100'000;
  for (int generation = 1; generation <= 11; ++generation) {
    train(folder, config, generation);
    if (generation == 3) folder.set_pinned(3, true);
  }
  EXPECT_THAT(folder.generations(), ElementsAre(0, 3, 4, 8, 10, 11));
  EXPECT_THAT(refusal([&] { resolve_model_path(folder.root().string() + "@5"); }),
              HasSubstr("the nearest kept is 4"));
  config.run.keep_most = 2;
  train(folder, config, 12);
  EXPECT_THAT(folder.generations(), ElementsAre(0, 3, 8, 11, 12));
}

Model model_with(const TrainConfig& config, std::initializer_list<const char*> tensors,
                 float value) {
  Model model = Model::random(config.rules, config.network, 1);
  for (const char* name : tensors) std::ranges::fill(model.weights.at(name).values, value);
  return model;
}

TEST(Training, ReportsAHeadThatHasGoneConstantOnce) {
  TrainConfig config = tiny_config();
  config.window.min_positions = 100'000;  // So that no step revives it.
  const auto notices_from = [&](std::initializer_list<const char*> zeroed) {
    return train(RunFolder(scratch_folder()), config, 150, 1, model_with(config, zeroed, 0))
        .notices;
  };
  EXPECT_EQ(notices_from({}), "");
  // This value still varies with the colour and the pairs.
  for (const auto& [head, tensor] :
       {std::pair("value", "value.hidden"), {"policy", "policy.weight"}}) {
    const std::string notices = notices_from({tensor});
    EXPECT_TRUE(notices.starts_with(formatted("The {} head has gone constant", head))) << notices;
    EXPECT_EQ(notices.rfind("The "), 0);
  }
}

TEST(Training, WeightsThatOverflowStopEveryThreadAndAreNotPublished) {
  const TrainConfig config = tiny_config();
  for (const int threads : {1, 3}) {
    const RunFolder folder(scratch_folder());
    const int64_t generation = train(folder, config, 40).counters.generation;
    // Only the learner's own copy is spoilt, so the run starts well.
    const Path path = folder.root() / "checkpoint.safetensors";
    Checkpoint checkpoint = Checkpoint::load(path);
    for (const char* name : {"weight/mapping.first", "weight/mapping.second"}) {
      std::ranges::fill(checkpoint.learner.at(name).values, 1e30F);
    }
    write_file_atomically(path, checkpoint.encode());
    EXPECT_THAT([&] { train(folder, config, 1000, threads); },
                ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("not finite")));
    EXPECT_EQ(folder.generations().back(), generation);
  }
}

TEST(Training, AModelWhoseOutputOverflowsNeverPlays) {
  const TrainConfig config = tiny_config();
  for (const Model& model : {model_with(config, {"mapping.first", "mapping.second"}, 1e30F),
                             model_with(config, {"policy.weight"}, 3e38F),
                             model_with(config, {"value.hidden"}, 3e38F)}) {
    EXPECT_THAT([&] { train(RunFolder(scratch_folder()), config, 10, 2, model); },
                ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("not finite")));
  }
}

}  // namespace
}  // namespace ninuki::testing
