#pragma once

#include <functional>
#include <mutex>

#include "base/stopwatch.h"
#include "nn/device.h"
#include "selfplay/broker/worker_endpoint.h"
#include "selfplay/self_player.h"

namespace ninuki {

// Self-play with both its ends at the broker.
class Worker : private ModelSource, private GameSink {
 public:
  // `on_game` is called by one thread at a time, before the endpoint has the game.
  Worker(WorkerEndpoint& endpoint, Device device, std::function<void(const StoredGame&)> on_game)
      : endpoint_(endpoint), device_(device), on_game_(std::move(on_game)) {}

  // Plays whenever the endpoint has a job, for as long as `goes_on` says. No two workers play the
  // same games, whatever their seeds.
  void play(int threads, uint64_t seed, const std::function<bool()>& goes_on);

 private:
  void take_up(const Orders& orders);
  PublishedModel newest_model() override;
  void accept(StoredGame game, Evaluator& evaluator) override;

  WorkerEndpoint& endpoint_;
  const Device device_;
  const std::function<void(const StoredGame&)> on_game_;

  std::mutex mutex_;  // Guards the rest.
  std::shared_ptr<const std::string> model_file_;
  PublishedModel model_;
  Stopwatch cpu_since_game_{Stopwatch::Kind::kProcessCpu};
};

}  // namespace ninuki
