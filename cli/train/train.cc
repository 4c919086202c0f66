#include <chrono>
#include <thread>

#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/config_input.h"
#include "cli/inputs/stopping.h"
#include "cli/play/serving.h"
#include "cli/train/fitting.h"
#include "nn/libtorch_port.h"
#include "training/loop/trainer.h"
#include "training/run/run_start.h"

namespace ninuki {
namespace {

Goal goal_of(const Arguments& arguments, const TrainConfig& config) {
  const Stopping stopping = stopping_of(arguments, "games", config.run.minutes);
  return {.more_seconds = stopping.more_seconds,
          .total_games = stopping.total_count,
          .total_cpu_seconds = stopping.total_cpu_seconds};
}

// A table with a row for some of the generations, and on a terminal a live status under it.
class TrainingDisplay {
 public:
  TrainingDisplay(Console& console, const Trainer& trainer, const Goal& goal) : console_(console) {
    console.note("  gen     time    games  moves  first  policy  value  Elo (95% interval)");
    if (!console.is_terminal()) return;
    ticker_ = std::jthread([&, start = trainer.counters()](const std::stop_token& done) {
      for (; !done.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
        const Counters now = trainer.counters();
        const double progress = trainer.progress_towards(goal);
        const double seconds = now.seconds - start.seconds;
        if (progress <= 0 || seconds < 1) continue;
        console.show_status(
            progress,
            formatted("{} left  gen {}  {} games  {:.0f} games/s",
                      clock_time(std::max(0.0, seconds / progress - seconds)), now.generation,
                      now.games, static_cast<double>(now.games - start.games) / seconds));
      }
      console.clear_status();
    });
  }

  ~TrainingDisplay() {
    if (!held_back_.empty()) console_.note(held_back_);
  }

  void show(const Metrics& metrics) {
    const Counters& counters = metrics.counters;
    const GameStatistics& recent = metrics.recent;
    held_back_ = formatted("{:>5}{:>9}{:>9}{:>7.1f}{:>6.0f}%{:>8.3f}{:>7.3f}", counters.generation,
                           clock_time(counters.seconds), counters.games,
                           recent.per_game(recent.moves), 100 * recent.per_game(recent.black_wins),
                           recent.losses.mean_policy(), recent.losses.mean_value());
    if (metrics.rating) {
      held_back_ +=
          formatted("  {} @{}", to_string(metrics.rating->rating), metrics.rating->generation);
    }
    if (metrics.workers > 0) held_back_ += formatted("  {} worker(s)", metrics.workers);
    if (counters.seconds < next_row_seconds_) return;
    console_.note(std::exchange(held_back_, ""));
    next_row_seconds_ = counters.seconds + std::clamp(counters.seconds / 8, 3.0, 120.0);
  }

 private:
  Console& console_;
  std::string held_back_;
  double next_row_seconds_ = 0;
  std::jthread ticker_;
};

// As it must be typed at a shell.
std::string shell_word(const std::string& word) {
  if (word.find_first_of(" \t'\"\\$&|;<>()*?[]#~`!{}") == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

void print_what_next(const RunFolder& folder, const Counters& counters) {
  const std::string run = shell_word(folder.root());
  const char* launcher = std::getenv("NINUKI_LAUNCHER");
  const std::string program = shell_word(launcher == nullptr ? "ninuki" : launcher);
  print("The model is {}, after {} games and {} of CPU time.",
        folder.model_path(counters.generation).string(), counters.games,
        clock_time(counters.cpu_seconds));
  print("\nTry next:");
  print("  {} match {} classic    # how strong is it?", program, run);
  print("  {} rate {}             # how fast did it learn?", program, run);
  print("  {} serve --run {}      # play it, in a browser", program, run);
  print("  {} train {} --run {} --minutes 30", program, shell_word(folder.config_path()), run);
}

void run_train(const Arguments& arguments) {
  const Interrupt interrupt;
  const std::string name = arguments.required("CONFIG");
  const RunFolder folder(arguments.text("--run").value_or("runs" / Path(name).stem()));
  auto [config, init, keeps_runs_network] =
      read_config(arguments, folder.has_begun() ? std::optional(folder.config()) : std::nullopt);
  const Goal goal = goal_of(arguments, config);
  std::optional<BrokerAddress> broker;
  if (const auto url = arguments.text("--broker")) {
    broker = located("--broker", [&] { return BrokerAddress::parse(*url); });
  }
  // These fail before the run's folder is made.
  if (config.device == Device::kCuda) require_gpu();
  const std::optional<std::string> source = arguments.text("--learn-from");
  const bool has_lender = source && std::filesystem::is_directory(*source);
  const Stopwatch fitting(Stopwatch::Kind::kProcessCpu);
  if (has_lender) {
    located("--learn-from", [&] { BorrowedGames(RunFolder(*source), config.rules, 0); });
  } else if (source && folder.has_begun()) {
    Console().note("The run has begun, and only a new one learns from a file; it goes on without.");
    init.reset();
  } else if (source) {
    // A file holds targets, and no searches for the run to store. So it shapes generation 0.
    const FitPlan plan{
        .config = config, .start = first_model(config, init), .threads = arguments.threads()};
    init = fit_with_progress(plan, read_sources({*source}, arguments, config), interrupt.token())
               .model;
  }
  const double fitting_seconds = fitting.seconds();

  Console console;
  Trainer trainer(folder, config, init, [&](const std::string& message) { console.note(message); });
  if (keeps_runs_network) console.note("The run keeps its own network; --run starts a new one.");
  if (has_lender) trainer.borrow_games(RunFolder(*source));
  trainer.count_cpu_seconds(fitting_seconds);
  if (broker) trainer.use_broker(*broker);
  const Counters start = trainer.counters();
  std::atomic<bool> has_ended = false;
  std::unique_ptr<WebServer> server;
  if (arguments.has("--serve")) {
    server = serve_pages(
        arguments, [folder] { return std::vector{folder}; }, config.rules,
        [&] { return has_ended.load(); });
    console.note("Watch it at " + server->address() + "#/training");
  }
  if (trainer.progress_towards(goal) >= 1) {
    console.note(folder.root().string() + " is already there.");
  } else {
    console.note(formatted("{} {} under {}, on {} thread(s). Ctrl-C saves and stops.",
                           start.games > 0 ? "Resuming" : "Starting", folder.root().string(),
                           config.rules.to_string(), arguments.threads()));
    TrainingDisplay display(console, trainer, goal);
    trainer.run(goal, arguments.threads(), interrupt.token(), [&](const Metrics& metrics) {
      display.show(metrics);
      if (arguments.json()) std::cout << metrics.to_line() << '\n' << std::flush;
    });
  }
  if (!arguments.json()) print_what_next(folder, trainer.counters());
  has_ended = true;
  if (!server || interrupt.has_come()) return;
  // A script or a scheduler expects the command to end.
  std::cout.flush();
  console.note(console.is_terminal()
                   ? "The run has ended. The pages are served until Ctrl-C."
                   : "The run has ended, and so has the server; `serve` shows it.");
  while (console.is_terminal() && !interrupt.has_come()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace

Command train_command() {
  return {.name = "train",
          .summary = "Train a player by self-play, or resume a run",
          .example = "train quick --minutes 5",
          .options = with_address(
              {config_option(),
               {"--run", "DIR", "The run's folder; default: runs/ and the config's name"},
               {"--minutes", "N", "Train for so many more; default: the config's"},
               {"--until", "KEY=N", "Or up to a total: games=N or cpu-minutes=N", kRepeated},
               set_option(),
               init_option(),
               {"--learn-from", "SOURCE", "Learn from a run, samples or records before playing"},
               {"--broker", "URL", "Take games from workers, through this Valkey or Redis server"},
               {"--serve", "", "Serve the pages while it trains", kSwitch}}),
          .run = run_train};
}

}  // namespace ninuki
