#include "training/trainer.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/checksum.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "nn/network.h"
#include "training/run_start.h"

namespace ninuki {
namespace {

// Games go to disk in lots of this many, and with each generation.
constexpr size_t kGamesPerWrite = 128;
// Losses are measured on one game in so many, and on the first of each generation.
constexpr uint64_t kMeasuredEvery = 4;
constexpr int64_t kMostMeasuredPositions = 10'000;

}  // namespace

Trainer::Trainer(const RunFolder& folder, const TrainConfig& config,
                 const std::optional<Model>& init, Notify notify)
    : folder_(folder),
      config_(config),
      recipe_(config.recipe()),
      notify_(std::move(notify)),
      folder_lock_(lock_folder(folder.root())),
      pace_(config.learner) {
  const Checkpoint checkpoint = start_or_resume(folder, config, init, notify_);
  model_ = checkpoint.model;
  counters_ = at_start_ = checkpoint.counters();
  inherited_ = {.games = model_.lineage.games - counters_.games,
                .positions = model_.lineage.positions - counters_.positions,
                .steps = model_.lineage.steps - counters_.steps};
  learner_ = located(folder.root().string() + ": the checkpoint", [&] {
    return std::make_unique<Learner>(model_, config.learner, checkpoint.learner, config.device);
  });
  // The store is ahead of the checkpoint after a crash, and behind it if games were deleted.
  store_ = std::make_unique<GameStore>(folder.games_path(), notify_, counters_.games,
                                       counters_.positions);
  counters_.games = at_start_.games = store_->games();
  counters_.positions = store_->positions();
  if (exists(folder.ledger_path()))
    ledger_ = std::make_unique<Ledger>(folder.ledger_path(), store_->games());
  rater_ = std::make_unique<RunRater>(folder, config);
  offer(ready_for_play(model_));
}

void Trainer::refill_window(const std::stop_token& stop) {
  const int64_t capacity = window_capacity();
  const auto segments = GameStore::segments_in(folder_.games_path());
  for (const GameStore::Segment& segment : GameStore::newest_of(segments, capacity)) {
    if (stop.stop_requested()) return;
    for (const StoredGame& game : segment.read().games) window_.add(targets_of(game), capacity);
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
  now.cpu_seconds = at_start_.cpu_seconds + cpu_.seconds() + workers_cpu_seconds_;
  return now;
}

double Trainer::progress_towards(const Goal& goal) const {
  const Counters now = counters();
  Progress progress;
  if (goal.more_seconds) progress.consider(0.0, wall_.seconds(), *goal.more_seconds);
  if (goal.total_games) progress.consider(at_start_.games, now.games, *goal.total_games);
  if (goal.total_cpu_seconds) {
    progress.consider(at_start_.cpu_seconds, now.cpu_seconds, *goal.total_cpu_seconds);
  }
  return progress.share();
}

void Trainer::borrow_games(const RunFolder& lender) {
  borrowed_ = std::make_unique<BorrowedGames>(lender, config_.rules, counters().games);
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
  offer(newest_model());  // With its file, if there is now a broker.
  const std::unique_ptr<Hub> hub = open_hub();
  const auto end_generation = [&] { on_generation(publish(hub ? hub->workers() : 0)); };
  run_lanes(threads, [&](int lane) {
    if (stop.stop_requested() || progress_towards(goal) >= 1) return false;
    if (hub) hub->check();
    if (do_learner_job(threads, end_generation) || rater_->play_if_owed(cpu_.seconds(), stop)) {
      return true;
    }
    const bool wants_games = !is_behind();
    if (wants_games && take_borrowed_game()) return true;
    if (wants_games && plays_locally()) {
      players[lane]->play_slice(*this, *this);
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));  // The learner has this core.
    }
    return true;
  });
  if (hub) hub->close();
  if (recent_.games > 0) end_generation();
}

std::unique_ptr<Hub> Trainer::open_hub() {
  if (!broker_) return nullptr;
  if (!ledger_) ledger_ = std::make_unique<Ledger>(folder_.ledger_path(), store_->games());
  const auto orders = [this] {
    const std::scoped_lock lock(mutex_);
    return Orders{.model = published_file_,
                  .depth = published_.depth,
                  .is_paused = config_.broker.surplus == Surplus::kPause && pace_.is_behind()};
  };
  return std::make_unique<Hub>(
      *broker_, recipe_, *ledger_, folder_.rejected_path(),
      Hub::Learner{.orders = orders, .store = std::bind_front(&Trainer::receive, this)}, notify_);
}

bool Trainer::is_behind() const {
  const std::scoped_lock lock(mutex_);
  return pace_.is_behind();
}

PublishedModel Trainer::newest_model() {
  const std::scoped_lock lock(mutex_);
  return published_;
}

void Trainer::accept(StoredGame game, Evaluator& evaluator) {
  admit_unstored(std::move(game), &evaluator);
}

void Trainer::admit_unstored(StoredGame game, Evaluator* evaluator) {
  admit(game, evaluator);
  const std::scoped_lock lock(mutex_);
  unstored_.push_back(std::move(game));
}

void Trainer::receive(const Delivery& delivery) {
  {
    const std::scoped_lock storing(store_mutex_);
    ledger_->enter(delivery.entries, store_->games());
    store_->append_frames(delivery.frames, delivery.games);
  }
  for (const StoredGame& game : delivery.games) admit(game, nullptr);
  const std::scoped_lock lock(mutex_);
  workers_cpu_seconds_ += delivery.cpu_seconds;
}

// One thread at a time, so that they are stored in order and a resumed run knows where it was.
bool Trainer::take_borrowed_game() {
  const std::scoped_lock borrowing(borrowed_mutex_);
  if (!borrowed_) return false;
  if (std::optional<StoredGame> game = borrowed_->next()) {
    admit_unstored(std::move(*game), nullptr);
  } else {
    borrowed_ = nullptr;
    notify_("The other run's games are all learned; self-play takes over.");
  }
  return true;
}

void Trainer::admit(const StoredGame& game, Evaluator* evaluator) {
  std::shared_ptr<const TrainingGame> targets = targets_of(game);
  std::unique_lock lock(mutex_);
  Losses losses;
  if (recent_.losses.policy_count == 0 ||
      (game.id % kMeasuredEvery == 0 && recent_.losses.value_count < kMostMeasuredPositions)) {
    lock.unlock();
    losses = evaluator != nullptr ? losses_on(*targets, *evaluator)
                                  : losses_on(*targets, *newest_model().network->make_evaluator());
    lock.lock();
  }
  const int positions = targets->size();
  ++counters_.games;
  counters_.positions += positions;
  recent_.add(game, losses);
  window_.add(std::move(targets), window_capacity());

  // Steps on a nearly empty window would wreck a model that is already good.
  constexpr int64_t kAlwaysEnough = 100'000;
  if (window_.positions() < std::min(window_capacity() / 4, kAlwaysEnough)) return;
  pace_.add_positions(positions, generation_length());
}

bool Trainer::do_learner_job(int threads, const std::function<void()>& end_generation) {
  const std::unique_lock learning(learner_mutex_, std::try_to_lock);
  if (!learning) return false;
  std::unique_lock lock(mutex_);
  const int64_t fresh = inherited_.positions + counters_.positions - published_.positions;
  const bool generation_is_due = fresh >= generation_length() && recent_.games > 0 &&
                                 !pace_.owes_this_generation(generation_length());
  const bool write_is_due = unstored_.size() >= kGamesPerWrite;
  const bool step_is_due = pace_.step_is_due();
  const bool has_all_cores = pace_.is_behind() || !plays_locally();
  lock.unlock();
  if (generation_is_due) {
    end_generation();
  } else if (write_is_due) {
    store_games();
  } else if (step_is_due) {
    step(has_all_cores ? threads : 1);
  }
  return generation_is_due || write_is_due || step_is_due;
}

void Trainer::step(int threads) {
  std::unique_lock lock(mutex_);
  const int64_t steps = counters_.steps++;
  pace_.count_step();
  Random random(config_.run.seed, checksum("batch", steps));
  const std::vector<ReplayWindow::Pick> picks =
      window_.draw(config_.learner.batch, random, config_.learner.settled_weight);
  lock.unlock();

  const Losses losses = learner_->step(samples_of(picks), steps, inherited_.steps + steps, threads);
  lock.lock();
  recent_.training_losses += losses;
}

void Trainer::store_games() {
  std::unique_lock lock(mutex_);
  const std::vector<StoredGame> games = std::exchange(unstored_, {});
  lock.unlock();
  const std::scoped_lock storing(store_mutex_);
  store_->append(games);
}

Metrics Trainer::publish(int workers) {
  store_games();
  Metrics metrics{.counters = counters(), .workers = workers, .rating = rater_->newest_rating()};
  {
    // Only what is on disk counts, so that the counters never go back.
    const std::scoped_lock storing(store_mutex_);
    metrics.counters.games = store_->games();
    metrics.counters.positions = store_->positions();
  }
  {
    const std::scoped_lock lock(mutex_);
    metrics.counters.generation = ++counters_.generation;
    metrics.recent = std::exchange(recent_, {});
    metrics.visits = config_.selfplay.root_after(published_.positions, published_.depth).visits;
    metrics.batches = published_.network->batch_counts();
    pace_.count_generation();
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
  metrics.dead_units = learner_->dead_units();

  PublishedModel ready = ready_for_play(model_);
  folder_.publish({.model = model_, .learner = learner_->state(), .metrics = metrics.to_line()});
  offer(std::move(ready));
  folder_.thin_models(config_.run);
  if (config_.run.keep_positions > 0) {
    const std::scoped_lock storing(store_mutex_);
    store_->keep_newest(config_.run.keep_positions);
  }
  rater_->enter(lineage.generation);
  report_constant_heads(metrics);
  return metrics;
}

// It tries the network, so that weights whose output is not finite go no further.
PublishedModel Trainer::ready_for_play(const Model& model) const {
  PublishedModel ready{.id = model.id(),
                       .positions = model.lineage.positions,
                       .network = make_network(model, Arithmetic::kInteger, config_.device)};
  Board board(config_.rules);
  board.play(config_.rules.centre());
  Evaluation evaluation;
  ready.network->make_evaluator()->evaluate_one(board, evaluation);
  return ready;
}

void Trainer::offer(PublishedModel ready) {
  auto file = broker_ ? std::make_shared<const std::string>(model_.encode()) : nullptr;
  const std::scoped_lock lock(mutex_);
  if (broker_ && config_.broker.surplus == Surplus::kDeeper) ready.depth = pace_.depth();
  published_file_ = std::move(file);
  std::swap(published_, ready);
}

void Trainer::report_constant_heads(const Metrics& metrics) {
  const std::vector<std::string> heads = metrics.recent.losses.constant_heads();
  const std::vector<std::string> before = std::exchange(constant_heads_, heads);
  for (const std::string& head : heads) {
    if (std::ranges::count(before, head) > 0) continue;
    notify_(formatted(
        "The {} head has gone constant by generation {}. If it stays so, start a new run from an "
        "earlier model, with --init and a lower learner.learning_rate.",
        head, metrics.counters.generation));
  }
}

}  // namespace ninuki
