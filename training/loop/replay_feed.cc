#include "training/loop/replay_feed.h"

#include <utility>

#include "base/checksum.h"

namespace ninuki {
namespace {

// Games go to disk in lots of this many, and with each generation.
constexpr size_t kGamesPerWrite = 128;
// Losses are measured on one game in so many, and on the first of each generation.
constexpr uint64_t kMeasuredEvery = 4;
constexpr int64_t kMostMeasuredPositions = 10'000;

}  // namespace

void ReplayFeed::refill(const RunFolder& folder, const std::stop_token& stop) {
  const auto segments = GameStore::segments_in(folder.games_path());
  for (const GameStore::Segment& segment : GameStore::newest_of(segments, window_capacity())) {
    if (stop.stop_requested()) return;
    for (const StoredGame& game : segment.read().games) {
      window_.add(std::make_shared<TrainingGame>(game, targets()), window_capacity());
    }
  }
}

void ReplayFeed::add(const StoredGame& game,
                     const std::function<Losses(const TrainingGame&)>& measure) {
  auto samples = std::make_shared<const TrainingGame>(game, targets());
  const Losses so_far = locked(recent_.losses);
  const bool is_measured =
      so_far.policy_count == 0 ||
      (game.id % kMeasuredEvery == 0 && so_far.value_count < kMostMeasuredPositions);
  const Losses losses = is_measured ? measure(*samples) : Losses();
  const std::scoped_lock lock(mutex_);
  const int positions = samples->size();
  ++counters_.games;
  counters_.positions += positions;
  recent_.add(game, losses);
  window_.add(std::move(samples), window_capacity());

  // Steps on a nearly empty window would wreck a model that is already good.
  constexpr int64_t kAlwaysEnough = 100'000;
  if (window_.positions() < std::min(window_capacity() / 4, kAlwaysEnough)) return;
  pace_.add_positions(positions, generation_length());
}

void ReplayFeed::hold(StoredGame game) {
  const std::scoped_lock lock(mutex_);
  held_.push_back(std::move(game));
}

std::vector<StoredGame> ReplayFeed::take_held() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(held_, {});
}

ReplayFeed::Job ReplayFeed::next_job() const {
  const std::scoped_lock lock(mutex_);
  const int64_t fresh = inherited_ + counters_.positions - published_;
  if (fresh >= generation_length() && recent_.games > 0 &&
      !pace_.owes_this_generation(generation_length())) {
    return Job::kEndGeneration;
  }
  if (held_.size() >= kGamesPerWrite) return Job::kStoreGames;
  return pace_.step_is_due() ? Job::kStep : Job::kNone;
}

void ReplayFeed::step(const std::function<Losses(std::span<const Sample>, int64_t)>& learn) {
  std::unique_lock lock(mutex_);
  const int64_t steps = counters_.steps++;
  pace_.count_step();
  Random random(config_.run.seed, checksum("batch", steps));
  const auto picks =
      window_.draw(config_.learner.batch, random, is_young() ? 1 : config_.learner.settled_weight);
  lock.unlock();
  const Losses losses = learn(samples_of(picks), steps);
  lock.lock();
  recent_.training_losses += losses;
}

void ReplayFeed::end_generation(Metrics& metrics) {
  const std::scoped_lock lock(mutex_);
  metrics.counters.generation = ++counters_.generation;
  metrics.recent = std::exchange(recent_, {});
  metrics.window = window_.positions();
  published_ = inherited_ + metrics.counters.positions;
  pace_.count_generation();
}

}  // namespace ninuki
