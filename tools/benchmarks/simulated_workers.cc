// Floods a `train --broker` with a run's stored games, from many workers, and sets the rate at
// which they are confirmed against the rate at which one core plays.
//
// Usage: simulated_workers RUN URL WORKERS SECONDS

#include <chrono>
#include <iostream>
#include <thread>

#include "base/text.h"
#include "nn/network.h"
#include "selfplay/broker/worker_endpoint.h"
#include "selfplay/game_store.h"
#include "selfplay/self_player.h"
#include "training/run/run_folder.h"

namespace ninuki {
namespace {

struct GameCounter : ModelSource, GameSink {
  PublishedModel newest_model() override { return model; }
  void accept(StoredGame /*game*/, Evaluator& /*evaluator*/) override { ++games; }

  PublishedModel model;
  int games = 0;
};

double games_per_core_second(const RunFolder& run) {
  const Model model = Model::load(resolve_model_path(run.root()));
  GameCounter counter;
  counter.model = {.positions = model.lineage.positions, .network = make_network(model)};
  SelfPlayer player(run.config().recipe(), Random(1));
  const Stopwatch cpu(Stopwatch::Kind::kThreadCpu);
  while (cpu.seconds() < 5) player.play_slice(counter, counter);
  return counter.games / cpu.seconds();
}

double confirmed_per_second(const std::vector<StoredGame>& games, const BrokerAddress& address,
                            int workers, double seconds) {
  std::vector<std::unique_ptr<WorkerEndpoint>> couriers(workers);
  for (auto& endpoint : couriers) {
    endpoint = std::make_unique<WorkerEndpoint>(address, std::nullopt, [](const std::string&) {});
  }
  size_t next = 0;
  const Stopwatch watch;
  while (watch.seconds() < seconds) {
    const size_t before = next;
    for (const auto& endpoint : couriers) {
      endpoint->check();
      const WorkerEndpoint::Counts counts = endpoint->counts();
      // Games that could not be sent in time would only take CPU from the learner.
      if (!endpoint->job() || counts.games - counts.confirmed >= int64_t{2 * kGamesPerFrame})
        continue;
      for (size_t i = 0; i < kGamesPerFrame; ++i) endpoint->add(games[next++ % games.size()], 0);
    }
    if (next == before) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  int64_t confirmed = 0;
  for (const auto& endpoint : couriers) confirmed += endpoint->counts().confirmed;
  return static_cast<double>(confirmed) / watch.seconds();
}

void run(const std::vector<std::string>& words) {
  if (words.size() != 4) throw UserError("usage: simulated_workers RUN URL WORKERS SECONDS");
  const int workers = parse_number<int>(words[2]).value_or(0);
  const double seconds = parse_number<double>(words[3]).value_or(0);
  if (workers < 1 || seconds <= 0) throw UserError("WORKERS and SECONDS must be above 0");
  const RunFolder run(words[0]);
  const double played = games_per_core_second(run);
  const std::vector<StoredGame> games =
      GameStore::newest_of(run.game_segments(), 1).at(0).read().games;
  const std::string frame =
      encode_frame(std::span(games).first(std::min(games.size(), kGamesPerFrame)));
  size_t positions = 0;
  for (const StoredGame& game : games) positions += game.searches.size();
  const double confirmed =
      confirmed_per_second(games, BrokerAddress::parse(words[1]), workers, seconds);
  std::cout << formatted(
      "One core plays {:.1f} games/s, of {} positions and {} bytes each.\n"
      "The learner confirmed {:.0f} games/s: {:.0f} times as many.\n",
      played, positions / games.size(), frame.size() / kGamesPerFrame, confirmed,
      confirmed / played);
}

}  // namespace
}  // namespace ninuki

int main(int argc, char** argv) {
  try {
    ninuki::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
