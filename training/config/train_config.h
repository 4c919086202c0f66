#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/fields.h"
#include "nn/device.h"
#include "nn/model/shape.h"
#include "selfplay/selfplay_config.h"
#include "training/samples/samples.h"

namespace ninuki {

enum class Optimizer : uint8_t { kAdamW, kMuon };

struct LearnerConfig {
  int batch = 128;
  double reuse = 2.5;
  Optimizer optimizer = Optimizer::kMuon;
  double learning_rate = 0.01;
  int decay_steps = 8000;
  double weight_decay = 0.02;
  int average_steps = 400;
  double value_weight = 2;
  double value_lambda = 0.75;
  double prior_weight = 0.8;
  double settled_weight = 0.25;

  void declare(Fields& fields);
};

struct WindowConfig {
  int64_t min_positions = 4000;
  double share = 0.25;
  int64_t max_positions = 2'000'000;

  void declare(Fields& fields);
  // For a lineage that has played so many positions.
  int64_t capacity_after(int64_t positions) const;
};

struct RunConfig {
  int64_t seed = 1;
  double minutes = 10;
  int64_t generation_positions = 20'000;
  int keep_every = 5;
  int keep_most = 100;
  int keep_newest = 3;
  int64_t keep_positions = 0;

  void declare(Fields& fields);
  // A run that has come to `generation` keeps the multiples of this.
  int64_t stride_at(int64_t generation) const;
};

struct RatingConfig {
  double cpu_share = 0.03;
  int visits = 64;

  void declare(Fields& fields);
};

enum class Surplus : uint8_t { kDeeper, kLessReuse, kPause };

// For a run that has workers.
struct BrokerConfig {
  Surplus surplus = Surplus::kDeeper;
  bool local_games = true;

  void declare(Fields& fields);
};

// Everything that a config file can say.
struct TrainConfig {
  RunConfig run;
  Rules rules;
  Shape network = {.blocks = 3, .architecture = Architecture::kGated};
  SearchConfig search;
  SelfPlayConfig selfplay;
  WindowConfig window;
  LearnerConfig learner;
  RatingConfig rating;
  BrokerConfig broker;
  Device device = Device::kAuto;

  // From a YAML text called `name`, with `overrides` on top. An unknown key, a wrong value or an
  // impossible combination is a user error that says where it was set.
  static TrainConfig parse(const std::string& yaml, const std::string& name,
                           const std::vector<Setting>& overrides = {});
  // Every key, with its help.
  std::string to_yaml() const;

  struct Difference {
    std::string key;
    std::string ours;
    std::string theirs;
    bool is_fixed;
  };
  std::vector<Difference> differences_from(const TrainConfig& other) const;

  TargetRecipe targets() const {
    return {.value_lambda = learner.value_lambda,
            .value_scale = selfplay.value_scale,
            .prior_weight = learner.prior_weight};
  }
  // Reads the file of openings, if there is one.
  SelfPlayRecipe recipe() const;
};

}  // namespace ninuki
