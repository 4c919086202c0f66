#include "training/loop/trainer.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/checksum.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "training/run/run_start.h"

namespace ninuki {
namespace {

Lineage lineage_before_run(const Checkpoint& checkpoint) {
  const Lineage& whole = checkpoint.model.lineage;
  const Counters run = checkpoint.counters();
  return {.games = whole.games - run.games,
          .positions = whole.positions - run.positions,
          .steps = whole.steps - run.steps};
}

}  // namespace

Trainer::Trainer(const RunFolder& folder, const TrainConfig& config,
                 const std::optional<Model>& init, Notify notify)
    : folder_(folder),
      config_(config),
      recipe_(config.recipe()),
      notify_(std::move(notify)),
      folder_lock_(lock_folder(folder.root())),
      start_(start_or_resume(folder, config, init, notify_)),
      inherited_(lineage_before_run(start_)),
      learner_(located(folder.root().string() + ": the checkpoint",
                       [&] {
                         return std::make_unique<Learner>(start_.model, config.learner,
                                                          start_.learner, config.device);
                       })),
      model_(start_.model),
      archive_(folder, start_.counters(), notify_),
      at_start_(archive_.counted_into(start_.counters())),
      feed_(config, at_start_, inherited_.positions, model_.lineage.positions),
      rater_(folder, config) {
  offer(Publisher::ready_for_play(model_, config.device));
}

Counters Trainer::counters() const {
  Counters now = feed_.counters();
  now.seconds += wall_.seconds();
  now.cpu_seconds += cpu_.seconds() + other_cpu_seconds_;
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
  borrowed_.emplace(lender, config_.rules, counters().games);
}

void Trainer::run(const Goal& goal, int threads, const std::stop_token& stop,
                  const std::function<void(const Metrics&)>& on_generation) {
  feed_.refill(folder_, stop);
  // A resumed run must not play the same games again.
  Random seeds(config_.run.seed, checksum("self-play", counters().games));
  std::vector<std::unique_ptr<SelfPlayer>> players(threads);
  for (auto& player : players) {
    player = std::make_unique<SelfPlayer>(recipe_, Random(seeds.next()));
  }
  offer(publisher_.newest_model());  // With its file, if there is now a broker.
  const std::unique_ptr<LearnerEndpoint> endpoint = open_endpoint();
  const auto end_generation = [&] { on_generation(publish(endpoint ? endpoint->workers() : 0)); };
  const auto take = [this](StoredGame game) {
    admit(game);
    feed_.hold(std::move(game));
  };
  run_on_threads(threads, [&](int thread) {
    if (stop.stop_requested() || progress_towards(goal) >= 1) return false;
    if (endpoint) endpoint->check();
    if (do_learner_job(threads, end_generation) || rater_.play_if_owed(cpu_.seconds(), stop)) {
      return true;
    }
    const bool wants_games = !feed_.pace().is_behind();
    if (wants_games && borrowed_ && borrowed_->lend(take, notify_)) return true;
    if (wants_games && plays_locally()) {
      players[thread]->play_slice(publisher_, *this);
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));  // The learner has this core.
    }
    return true;
  });
  if (endpoint) endpoint->close();
  if (feed_.has_unreported_games()) end_generation();
}

std::unique_ptr<LearnerEndpoint> Trainer::open_endpoint() {
  if (!broker_) return nullptr;
  const auto orders = [this] {
    return publisher_.orders(config_.broker.surplus == Surplus::kPause && feed_.pace().is_behind());
  };
  const auto store = [this](const Delivery& delivery) {
    archive_.append(delivery);
    for (const StoredGame& game : delivery.games) admit(game);
    count_cpu_seconds(delivery.cpu_seconds);
  };
  return std::make_unique<LearnerEndpoint>(
      *broker_, recipe_, archive_.ledger(), folder_.rejected_path(),
      LearnerEndpoint::Learner{.orders = orders, .store = store}, notify_);
}

void Trainer::accept(StoredGame game, Evaluator& evaluator) {
  feed_.add(game, [&](const TrainingGame& targets) { return losses_on(targets, evaluator); });
  feed_.hold(std::move(game));
}

void Trainer::admit(const StoredGame& game) {
  feed_.add(game, [&](const TrainingGame& targets) {
    return losses_on(targets, *publisher_.newest_model().network->make_evaluator());
  });
}

bool Trainer::do_learner_job(int threads, const std::function<void()>& end_generation) {
  using enum ReplayFeed::Job;
  const std::unique_lock learning(learner_mutex_, std::try_to_lock);
  const ReplayFeed::Job job = learning ? feed_.next_job() : kNone;
  if (job == kEndGeneration) end_generation();
  if (job == kStoreGames) archive_.append(feed_.take_held());
  if (job == kStep) {
    const bool has_all_cores = feed_.pace().is_behind() || !plays_locally();
    feed_.step([&](std::span<const Sample> batch, int64_t steps) {
      return learner_->step(batch, steps, inherited_.steps + steps, has_all_cores ? threads : 1);
    });
  }
  return job != kNone;
}

Metrics Trainer::publish(int workers) {
  archive_.append(feed_.take_held());
  const PublishedModel last = publisher_.newest_model();
  // Only what is on disk counts, so that the counters never go back.
  Metrics metrics{.counters = archive_.counted_into(counters()),
                  .visits = config_.selfplay.root_after(last.positions, last.visit_factor).visits,
                  .batches = last.network->batch_counts(),
                  .workers = workers,
                  .dead_units = learner_->dead_units(),
                  .rating = rater_.newest_rating()};
  feed_.end_generation(metrics);
  Lineage& lineage = model_.lineage;
  lineage.parent = to_hex(model_.id());
  lineage.generation = metrics.counters.generation;
  lineage.games = inherited_.games + metrics.counters.games;
  lineage.positions = inherited_.positions + metrics.counters.positions;
  lineage.steps = inherited_.steps + metrics.counters.steps;
  model_.weights = learner_->averaged_weights();
  metrics.model = model_.id();

  PublishedModel ready = Publisher::ready_for_play(model_, config_.device);
  folder_.publish({.model = model_, .learner = learner_->state(), .metrics = metrics.to_line()});
  offer(std::move(ready));
  folder_.thin_models(config_.run);
  if (config_.run.keep_positions > 0) archive_.keep_newest(config_.run.keep_positions);
  rater_.enter(lineage.generation);
  report_constant_heads(metrics);
  return metrics;
}

void Trainer::offer(PublishedModel ready) {
  if (broker_ && config_.broker.surplus == Surplus::kDeeper)
    ready.visit_factor = feed_.pace().visit_factor();
  publisher_.offer(std::move(ready),
                   broker_ ? std::make_shared<std::string>(model_.encode()) : nullptr);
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
