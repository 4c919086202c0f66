#include "selfplay/broker/worker.h"

#include <chrono>
#include <utility>

#include "base/checksum.h"
#include "base/parallel.h"
#include "nn/network.h"

namespace ninuki {

void Worker::play(int threads, uint64_t seed, const std::function<bool()>& goes_on) {
  struct Thread {
    Random random;
    std::shared_ptr<const SelfPlayRecipe> recipe;
    std::unique_ptr<SelfPlayer> player;
  };
  Random seeds(seed, checksum(endpoint_.name()));
  std::vector<Thread> states;
  while (std::ssize(states) < threads) states.push_back({.random = Random(seeds.next())});

  run_on_threads(threads, [&](int number) {
    endpoint_.check();
    if (!goes_on()) return false;
    const std::optional<WorkerEndpoint::Job> job = endpoint_.job();
    if (!job) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      return true;
    }
    take_up(job->orders);
    Thread& thread = states[number];
    if (std::exchange(thread.recipe, job->recipe) != job->recipe) {
      thread.player = std::make_unique<SelfPlayer>(*job->recipe, Random(thread.random.next()));
    }
    thread.player->play_slice(*this, *this);
    return true;
  });
}

void Worker::take_up(const Orders& orders) {
  std::unique_lock lock(mutex_);
  model_.visit_factor = orders.visit_factor;
  if (std::exchange(model_file_, orders.model) == orders.model && model_.network) return;
  // The other threads play on with the last model meanwhile.
  if (model_.network) lock.unlock();
  const Model model = located("the learner's model", [&] { return Model::decode(*orders.model); });
  PublishedModel made{.id = model.id(),
                      .positions = model.lineage.positions,
                      .network = make_network(model, Arithmetic::kInteger, device_),
                      .visit_factor = orders.visit_factor};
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
  endpoint_.add(std::move(game), cpu.seconds());
}

}  // namespace ninuki
