#include <bit>

#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/config_input.h"
#include "cli/inputs/players.h"
#include "cli/train/fitting.h"
#include "training/run/run_start.h"

namespace ninuki {
namespace {

// To the 8 significant bits of bfloat16, though they stay float32.
Model with_rounded_weights(Model model) {
  for (auto& [name, tensor] : model.weights) {
    for (float& value : tensor.values) {
      value = std::bit_cast<float>((std::bit_cast<uint32_t>(value) + 0x8000U) & 0xFFFF0000U);
    }
  }
  return model;
}

void print_fit(const Fitted& fitted, const Arguments& arguments, const std::string& out) {
  if (arguments.json()) {
    print("{}", to_line({{"samples", fitted.samples},
                         {"policy_loss", rounded(fitted.held_out.mean_policy(), 4)},
                         {"value_loss", rounded(fitted.held_out.mean_value(), 4)},
                         {"train_policy_loss", rounded(fitted.training.mean_policy(), 4)},
                         {"train_value_loss", rounded(fitted.training.mean_value(), 4)},
                         {"finished", fitted.is_finished},
                         {"out", out}}));
    return;
  }
  print("{:<12}{:>8}{:>8}", "loss", "policy", "value");
  for (const auto& [name, losses] :
       {std::pair("held out", fitted.held_out), std::pair("trained on", fitted.training)}) {
    print("{:<12}{:>8.4f}{:>8.4f}", name, losses.mean_policy(), losses.mean_value());
  }
  print("The model is {}, after {} samples.", out, fitted.samples);
}

void run_fit(const Arguments& arguments) {
  const ConfigInput input = read_config(arguments);
  const TrainConfig& config = input.config;
  const auto out = arguments.output(FileKind::kModel);
  FitPlan plan{
      .config = config, .start = first_model(config, input.init), .threads = arguments.threads()};
  if (const std::optional<std::string> teacher = arguments.text("--teacher")) {
    plan.teacher = load_model(teacher, config.rules);
  }
  const FitData data = read_sources(arguments.all("SOURCE"), arguments, config);

  const Interrupt interrupt;
  const Fitted fitted = fit_with_progress(plan, data, interrupt.token());
  if (!fitted.is_finished) out->keep_old_file();
  out->commit(
      (arguments.has("--round") ? with_rounded_weights(fitted.model) : fitted.model).encode());
  print_fit(fitted, arguments, out->name());
  if (!fitted.is_finished) Console().note("Stopped early. To go on, give this model as --init.");
}

}  // namespace

Command fit_command() {
  return {.name = "fit",
          .summary = "Train a network on stored games, with no self-play",
          .example = "fit quick runs/quick --out fitted.safetensors --set network.channels=64",
          .options = {config_option(),
                      {"SOURCE", "", "A run, a file of records, or exported samples", kAtLeastOne},
                      {"--out", "MODEL", "Where to write the model", kRequired},
                      init_option(),
                      {"--teacher", "MODEL", "Learn what this model says of the games' positions"},
                      {"--round", "", "Round the weights, so that they compress to half", kSwitch},
                      set_option()},
          .run = run_fit};
}

}  // namespace ninuki
