#pragma once

#include <optional>

#include "cli/common/command.h"
#include "nn/model/model.h"
#include "training/config/train_config.h"

// From CONFIG, --set and --init on a command line to a config and a first model.
namespace ninuki {

struct ConfigInput {
  TrainConfig config;
  std::optional<Model> init;
  bool keeps_runs_network = false;  // Which differs from the one that CONFIG would give.
};

// `resumed` is the config of the run that is to go on, if there is one.
ConfigInput read_config(const Arguments& arguments, const std::optional<TrainConfig>& resumed = {});

// CONFIG and --set alone, with `more` on top.
TrainConfig read_config_with(const Arguments& arguments, const std::vector<Setting>& more);

Option config_option();
Option set_option();
Option init_option();

}  // namespace ninuki
