#include "selfplay/broker/worker.h"

#include <chrono>

#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "selfplay/broker/proof_worker.h"

namespace ninuki {
namespace {

constexpr double kSecondsToDeliverOnInterrupt = 2;

// Waits for the learner's last receipts: without limit, unless it is interrupted.
void deliver_the_rest(WorkerEndpoint& endpoint, const Interrupt& interrupt) {
  endpoint.flush();
  Stopwatch since_interrupt;
  while (endpoint.counts().confirmed < endpoint.counts().games &&
         since_interrupt.seconds() < kSecondsToDeliverOnInterrupt) {
    endpoint.check();
    if (!interrupt.has_come()) since_interrupt = Stopwatch();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

void run_worker(const Arguments& arguments) {
  const Interrupt interrupt;
  const BrokerAddress address =
      located("--broker", [&] { return BrokerAddress::parse(arguments.required("--broker")); });
  const std::optional<int64_t> games = arguments.integer("--games", 1, int64_t{1} << 40);
  const auto device = static_cast<Device>(arguments.choice("--device", device_names()).value_or(0));
  std::optional<Rules> rules;
  if (arguments.has("--rules") || arguments.has("--size")) rules = arguments.rules();

  Console console;
  const Notify notify = [&](const std::string& message) { console.note(message); };
  WorkerEndpoint endpoint(address, rules, notify);
  const ProofWorker proving(address, rules, arguments.threads(), device, notify);
  Worker worker(endpoint, device, [&](const StoredGame& game) {
    if (arguments.json()) std::cout << to_line({{"game", to_hex(game.id)}}) << '\n' << std::flush;
    const WorkerEndpoint::Counts counts = endpoint.counts();
    std::optional<double> progress;
    if (games) progress = static_cast<double>(counts.games) / static_cast<double>(*games);
    console.show_status(progress,
                        formatted("{} games, {} confirmed", counts.games, counts.confirmed));
  });
  worker.play(arguments.threads(), arguments.seed(), [&] {
    proving.check();
    return !interrupt.has_come() && (!games || endpoint.counts().games < *games);
  });
  deliver_the_rest(endpoint, interrupt);
  console.clear_status();

  const WorkerEndpoint::Counts counts = endpoint.counts();
  report(arguments,
         {{"games", counts.games}, {"confirmed", counts.confirmed}, {"jobs", proving.jobs()}},
         "Played {} games, and the learner confirmed {}.{}", counts.games, counts.confirmed,
         proving.jobs() == 0 ? "" : formatted(" Ran {} jobs for a prover.", proving.jobs()));
}

}  // namespace

Command worker_command() {
  return {.name = "worker",
          .summary = "Work for a `train --broker` or a `prove --broker` elsewhere",
          .example = "worker --broker valkey://10.0.0.1",
          .options = {{"--broker", "URL", "Their Valkey or Redis server", kRequired},
                      {"--games", "N", "Stop after so many; default: play until Ctrl-C"},
                      {"--device", "NAME", "Where a tower works: auto, cpu or cuda"}},
          .run = run_worker};
}

}  // namespace ninuki
