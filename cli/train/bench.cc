#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/players.h"
#include "nn/pattern/simd.h"
#include "training/bench/benchmark.h"

namespace ninuki {
namespace {

Model model_to_time(const Arguments& arguments) {
  const Rules rules = arguments.rules();
  if (arguments.has("--model")) return load_model(arguments.text("--model"), rules);
  if (std::optional<Model> shipped = find_shipped_model(rules)) return std::move(*shipped);
  Console().note("No model is shipped for these rules, so the weights are random.");
  return Model::random(rules, {}, arguments.seed());
}

void run_bench(const Arguments& arguments) {
  Model model = model_to_time(arguments);
  model.rules = arguments.rules(model.rules);
  const int threads = arguments.threads();
  const BenchmarkResult result = run_benchmark(model, threads, arguments.seed());
  if (arguments.json()) {
    const auto whole = [](double rate) { return std::llround(rate); };
    print("{}", to_line({{"simd", simd_in_use()},
                         {"threads", threads},
                         {"moves_per_s", whole(result.moves)},
                         {"evals_per_s", whole(result.evaluations)},
                         {"playouts_per_s", whole(result.playouts.all_threads)},
                         {"samples_per_s", whole(result.samples)},
                         {"tower_evals_per_s", whole(result.tower_evaluations)},
                         {"signature", to_hex(result.signature)},
                         {"float_evals_per_s", whole(result.float_evaluations)},
                         {"one_thread_playouts_per_s", whole(result.playouts.one_thread)},
                         {"games_per_s", rounded(result.games.all_threads, 1)},
                         {"one_thread_games_per_s", rounded(result.games.one_thread, 1)}}));
    return;
  }
  const auto print_rate = [](const char* what, double rate, const std::string& remark = "") {
    print("{:<30}{:>11.0f}{}", what, rate, remark);
  };
  const auto print_scaling = [&](const char* what, const Scaling& rates) {
    print_rate(what, rates.one_thread,
               threads == 1
                   ? ""
                   : formatted("   {:.0f} on {} threads: {:.2f} times as many", rates.all_threads,
                               threads, rates.all_threads / rates.one_thread));
  };
  print("{}, {} channels, {} blocks, {}. A second, on one thread:\n", model.rules.to_string(),
        model.shape.channels, model.shape.blocks, simd_in_use());
  print_rate("moves made and undone", result.moves);
  print_rate(
      "evaluations", result.evaluations,
      formatted("   {:.0f} times the tower's", result.evaluations / result.tower_evaluations));
  print_rate("evaluations in floats", result.float_evaluations);
  print_rate("evaluations by a 4x64 tower", result.tower_evaluations);
  print_scaling("playouts", result.playouts);
  print_scaling("self-play games", result.games);
  print_rate("training samples", result.samples);
  print("\nSignature {}", to_hex(result.signature));
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time the rules, the evaluator, the search and the learner",
          .example = "bench --threads 2",
          .options = {model_option()},
          .run = run_bench};
}

}  // namespace ninuki
