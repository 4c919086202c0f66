#include "broker/worker.h"

#include <chrono>

#include "base/checksum.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/interrupt.h"

namespace ninuki {
namespace {

constexpr double kSecondsToDeliverOnInterrupt = 2;

// Waits for the learner's last receipts: without limit, unless it is interrupted.
void deliver_the_rest(Courier& courier, const Interrupt& interrupt) {
  courier.flush();
  Stopwatch since_interrupt;
  while (courier.tally().confirmed < courier.tally().games &&
         since_interrupt.seconds() < kSecondsToDeliverOnInterrupt) {
    courier.check();
    if (!interrupt.has_come()) since_interrupt = Stopwatch();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

void run(const Arguments& arguments) {
  const Interrupt interrupt;
  const BrokerAddress address =
      located("--broker", [&] { return BrokerAddress::parse(arguments.required("--broker")); });
  const std::optional<int64_t> games = arguments.integer("--games", 1, int64_t{1} << 40);
  const auto device = static_cast<Device>(arguments.choice("--device", device_names()).value_or(0));
  std::optional<Rules> rules;
  if (arguments.has("--rules") || arguments.has("--size")) rules = arguments.rules();

  Console console;
  Courier courier(address, rules, [&](const std::string& message) { console.note(message); });
  Worker worker(courier, device, [&](const StoredGame& game) {
    if (arguments.json()) std::cout << to_line({{"game", to_hex(game.id)}}) << '\n' << std::flush;
    const Courier::Tally tally = courier.tally();
    std::optional<double> progress;
    if (games) progress = static_cast<double>(tally.games) / static_cast<double>(*games);
    console.show_status(progress,
                        formatted("{} games, {} confirmed", tally.games, tally.confirmed));
  });
  worker.play(arguments.threads(), arguments.seed(),
              [&] { return !interrupt.has_come() && (!games || courier.tally().games < *games); });
  deliver_the_rest(courier, interrupt);
  console.clear_status();

  const Courier::Tally tally = courier.tally();
  if (arguments.json()) {
    print("{}", to_line({{"games", tally.games}, {"confirmed", tally.confirmed}}));
  } else {
    print("Played {} games, and the learner confirmed {}.", tally.games, tally.confirmed);
  }
}

}  // namespace

Command worker_command() {
  using enum Option::Kind;
  return {.name = "worker",
          .summary = "Play self-play games for a `train --broker` elsewhere",
          .example = "worker --broker valkey://10.0.0.1",
          .options = {{"--broker", "URL", "The learner's Valkey or Redis server", kRequired},
                      {"--games", "N", "Stop after so many; default: play until Ctrl-C"},
                      {"--device", "NAME", "Where a tower works: auto, cpu or cuda"}},
          .run = run};
}

}  // namespace ninuki
