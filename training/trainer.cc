#include "training/trainer.h"

#include <algorithm>
#include <utility>

#include "base/checksum.h"
#include "base/format.h"
#include "base/parallel.h"
#include "nn/network.h"

namespace ninuki {
namespace {

// Games go to disk in lots of this many, and with each generation.
constexpr size_t kGamesPerWrite = 128;
// Losses are measured on one game in so many, and on the first of each generation.
constexpr uint64_t kMeasuredEvery = 4;

void check_resumable(const RunFolder& folder, const TrainConfig& config) {
  for (const TrainConfig::Difference& change : config.differences_from(folder.config())) {
    if (!change.is_fixed) continue;
    throw UserError("{}: the run has {} = {}, which cannot change to {}; use --run for a new one",
                    folder.root().string(), change.key, change.theirs, change.ours);
  }
}

Model first_model(const TrainConfig& config, const std::optional<Model>& init) {
  if (!init) return Model::random(config.rules, config.network, config.run.seed);
  TrainConfig theirs = config;
  theirs.network = init->shape;
  for (const TrainConfig::Difference& change : config.differences_from(theirs)) {
    throw UserError("--init: the model has {0} = {1}, and the config {2}; add --set {0}={1}",
                    change.key, change.theirs, change.ours);
  }
  Model model = *init;
  model.rules = config.rules;
  model.lineage.seed = config.run.seed;
  model.lineage.generation = 0;
  model.lineage.parent = model.lineage.origin = to_hex(init->id());
  return model;
}

}  // namespace

Trainer::Trainer(const RunFolder& folder, const TrainConfig& config,
                 const std::optional<Model>& init, Notify notify)
    : folder_(folder),
      config_(config),
      recipe_(config.recipe()),
      notify_(std::move(notify)),
      folder_lock_(lock_folder(folder.root())) {
  const Checkpoint checkpoint = open_run(init);
  model_ = checkpoint.model;
  counters_ = at_start_ = checkpoint.counters();
  inherited_ = {.games = model_.lineage.games - counters_.games,
                .positions = model_.lineage.positions - counters_.positions,
                .steps = model_.lineage.steps - counters_.steps};
  learner_ = located(folder.root().string() + ": the checkpoint", [&] {
    return std::make_unique<Learner>(model_, config.learner, checkpoint.learner);
  });
  // The store is ahead of the checkpoint after a crash, and behind it if games were deleted.
  store_ = std::make_unique<GameStore>(folder.games_path(), counters_.games, counters_.positions);
  counters_.games = at_start_.games = store_->games();
  counters_.positions = store_->positions();
  rater_ = std::make_unique<RunRater>(folder, config);
  offer(model_);
}

Checkpoint Trainer::open_run(const std::optional<Model>& init) const {
  if (folder_.holds_run()) check_resumable(folder_, config_);
  std::optional<Checkpoint> checkpoint = folder_.recover(notify_);
  if (checkpoint && init && checkpoint->model.lineage.origin != to_hex(init->id())) {
    throw UserError("--init: {} holds a run that began otherwise; use --run for a new one",
                    folder_.root().string());
  }
  const bool is_new = !checkpoint;
  if (is_new) checkpoint = {.model = first_model(config_, init)};
  folder_.save_config(config_);
  if (is_new) folder_.publish(*checkpoint);
  return *checkpoint;
}

void Trainer::refill_window(const std::stop_token& stop) {
  const int64_t capacity = window_capacity();
  const auto segments = GameStore::newest_segments(folder_.games_path(), capacity);
  for (const GameStore::Segment& segment : segments) {
    if (stop.stop_requested()) return;
    const DecodedFrames frames = segment.read();
    if (frames.torn_bytes > 0 && &segment == &segments.back()) {
      notify_(formatted("{}: its last {} bytes were cut off in writing, and are passed over",
                        segment.path.string(), frames.torn_bytes));
    }
    for (const StoredGame& game : frames.games) window_.add(targets_of(game), capacity);
  }
}

std::shared_ptr<const TrainingGame> Trainer::targets_of(const StoredGame& game) const {
  return std::make_shared<TrainingGame>(game, config_.targets());
}

int64_t Trainer::window_capacity() const {
  return config_.window.capacity_after(inherited_.positions + counters_.positions);
}

// A young model improves fast, so the searchers get it more often.
int64_t Trainer::generation_length() const {
  return std::min(config_.run.generation_positions, 1000 + published_.positions / 16);
}

Counters Trainer::counters() const {
  const std::scoped_lock lock(mutex_);
  Counters now = counters_;
  now.seconds = at_start_.seconds + wall_.seconds();
  now.cpu_seconds = at_start_.cpu_seconds + cpu_.seconds();
  return now;
}

double Trainer::progress_towards(const Goal& goal) const {
  const Counters now = counters();
  double progress = 0;
  const auto consider = [&](double start, double value, double end) {
    progress = std::max(progress, value >= end ? 1 : (value - start) / (end - start));
  };
  if (goal.more_seconds) consider(0, now.seconds - at_start_.seconds, *goal.more_seconds);
  if (goal.total_cpu_seconds)
    consider(at_start_.cpu_seconds, now.cpu_seconds, *goal.total_cpu_seconds);
  if (goal.total_games) {
    consider(static_cast<double>(at_start_.games), static_cast<double>(now.games),
             static_cast<double>(*goal.total_games));
  }
  return progress;
}

void Trainer::run(const Goal& goal, int threads, const std::stop_token& stop,
                  const std::function<void(const Metrics&)>& on_generation) {
  refill_window(stop);
  // A resumed run must not play the same games again.
  Random seeds(config_.run.seed, checksum("self-play", counters().games));
  std::vector<std::unique_ptr<SelfPlayer>> players(threads);
  for (auto& player : players) {
    player = std::make_unique<SelfPlayer>(recipe_, Random(seeds.next()));
  }
  run_lanes(threads, [&](int lane) {
    if (stop.stop_requested() || progress_towards(goal) >= 1) return false;
    if (!do_learner_job(on_generation) && !rater_->play_if_owed(cpu_.seconds(), stop)) {
      players[lane]->play_slice(*this, *this);
    }
    return true;
  });
  if (recent_.games > 0) on_generation(publish());
}

PublishedModel Trainer::newest_model() {
  const std::scoped_lock lock(mutex_);
  return published_;
}

void Trainer::accept(StoredGame game, Evaluator& evaluator) {
  std::shared_ptr<const TrainingGame> targets = targets_of(game);
  std::unique_lock lock(mutex_);
  Losses losses;
  if (game.id % kMeasuredEvery == 0 || recent_.losses.policy_count == 0) {
    lock.unlock();
    losses = losses_on(*targets, evaluator);
    lock.lock();
  }
  const int positions = targets->size();
  ++counters_.games;
  counters_.positions += positions;
  recent_.add(game, losses);
  unstored_.push_back(std::move(game));
  window_.add(std::move(targets), window_capacity());

  // Steps on a nearly empty window would wreck a model that is already good.
  constexpr int64_t kAlwaysEnough = 100'000;
  if (window_.positions() < std::min(window_capacity() / 4, kAlwaysEnough)) return;
  // With many threads one learner falls behind. Its debt is forgiven, so that it stays current.
  const LearnerConfig& learner = config_.learner;
  const double most = learner.batch + learner.reuse * static_cast<double>(generation_length());
  samples_owed_ = std::min(samples_owed_ + learner.reuse * positions, most);
}

bool Trainer::do_learner_job(const std::function<void(const Metrics&)>& on_generation) {
  const std::unique_lock learning(learner_mutex_, std::try_to_lock);
  if (!learning) return false;
  std::unique_lock lock(mutex_);
  const int64_t fresh = inherited_.positions + counters_.positions - published_.positions;
  const bool generation_is_due = fresh >= generation_length() && recent_.games > 0;
  const bool write_is_due = unstored_.size() >= kGamesPerWrite;
  const bool step_is_due = samples_owed_ >= config_.learner.batch;
  lock.unlock();
  if (generation_is_due) {
    on_generation(publish());
  } else if (write_is_due) {
    store_games();
  } else if (step_is_due) {
    step();
  }
  return generation_is_due || write_is_due || step_is_due;
}

void Trainer::step() {
  std::unique_lock lock(mutex_);
  const int64_t steps = counters_.steps++;
  samples_owed_ -= config_.learner.batch;
  Random random(config_.run.seed, checksum("batch", steps));
  const std::vector<ReplayWindow::Pick> picks = window_.draw(config_.learner.batch, random);
  lock.unlock();

  std::vector<Sample> batch;
  batch.reserve(picks.size());
  for (const ReplayWindow::Pick& pick : picks) batch.push_back(pick.sample());
  learner_->step(batch, steps, inherited_.steps + steps);
}

void Trainer::store_games() {
  std::unique_lock lock(mutex_);
  const std::vector<StoredGame> games = std::exchange(unstored_, {});
  lock.unlock();
  store_->append(games);
}

Metrics Trainer::publish() {
  store_games();
  Metrics metrics{.counters = counters(), .rating = rater_->newest_rating()};
  // Only what is on disk counts, so that the counters never go back.
  metrics.counters.games = store_->games();
  metrics.counters.positions = store_->positions();
  {
    const std::scoped_lock lock(mutex_);
    metrics.counters.generation = ++counters_.generation;
    metrics.recent = std::exchange(recent_, {});
    metrics.visits = config_.selfplay.root_after(published_.positions).visits;
    metrics.window = window_.positions();
  }
  Lineage& lineage = model_.lineage;
  lineage.parent = to_hex(model_.id());
  lineage.generation = metrics.counters.generation;
  lineage.games = inherited_.games + metrics.counters.games;
  lineage.positions = inherited_.positions + metrics.counters.positions;
  lineage.steps = inherited_.steps + metrics.counters.steps;
  model_.weights = learner_->averaged_weights();
  metrics.model = model_.id();

  folder_.publish({.model = model_, .learner = learner_->state(), .metrics = metrics.to_line()});
  offer(model_);
  folder_.thin_models(config_.run);
  if (config_.run.keep_positions > 0) store_->keep_newest(config_.run.keep_positions);
  if (lineage.generation % config_.run.keep_every == 0) rater_->enter(lineage.generation);
  return metrics;
}

void Trainer::offer(const Model& model) {
  PublishedModel published{
      .id = model.id(), .positions = model.lineage.positions, .network = make_network(model)};
  const std::scoped_lock lock(mutex_);
  std::swap(published_, published);
}

}  // namespace ninuki
