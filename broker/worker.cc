#include "broker/worker.h"

#include <chrono>
#include <utility>

#include "base/checksum.h"
#include "base/parallel.h"
#include "nn/network.h"

namespace ninuki {

void Worker::play(int threads, uint64_t seed, const std::function<bool()>& goes_on) {
  struct Lane {
    Random random;
    std::shared_ptr<const SelfPlayRecipe> recipe;
    std::unique_ptr<SelfPlayer> player;
  };
  Random seeds(seed, checksum(courier_.name()));
  std::vector<Lane> lanes;
  while (std::ssize(lanes) < threads) lanes.push_back({.random = Random(seeds.next())});

  run_lanes(threads, [&](int number) {
    courier_.check();
    if (!goes_on()) return false;
    const std::optional<Courier::Job> job = courier_.job();
    if (!job) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      return true;
    }
    take_up(job->orders);
    Lane& lane = lanes[number];
    if (std::exchange(lane.recipe, job->recipe) != job->recipe) {
      lane.player = std::make_unique<SelfPlayer>(*job->recipe, Random(lane.random.next()));
    }
    lane.player->play_slice(*this, *this);
    return true;
  });
}

void Worker::take_up(const Orders& orders) {
  std::unique_lock lock(mutex_);
  model_.depth = orders.depth;
  if (std::exchange(model_file_, orders.model) == orders.model && model_.network) return;
  // The other threads play on with the last model meanwhile.
  if (model_.network) lock.unlock();
  const Model model = located("the learner's model", [&] { return Model::decode(*orders.model); });
  PublishedModel made{.id = model.id(),
                      .positions = model.lineage.positions,
                      .network = make_network(model, Arithmetic::kInteger, device_),
                      .depth = orders.depth};
  if (!lock) lock.lock();
  if (model_file_ == orders.model) model_ = std::move(made);
}

PublishedModel Worker::newest_model() {
  const std::scoped_lock lock(mutex_);
  return model_;
}

void Worker::accept(StoredGame game, Evaluator& /*evaluator*/) {
  const std::scoped_lock lock(mutex_);
  on_game_(game);
  const Stopwatch cpu = std::exchange(cpu_since_game_, Stopwatch(Stopwatch::Kind::kProcessCpu));
  courier_.add(std::move(game), cpu.seconds());
}

}  // namespace ninuki
