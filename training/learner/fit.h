#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "nn/model/model.h"
#include "training/datasets/fit_data.h"
#include "training/samples/losses.h"

// Training on stored games alone.
namespace ninuki {

struct FitPlan {
  TrainConfig config;
  Model start;
  std::optional<Model> teacher;  // Its outputs take the place of the games' targets.
  int threads = 1;
};

struct Fitted {
  Model model;
  int64_t samples = 0;  // That it was trained on, counting repeats.
  // Both are against the games' own targets, with or without a teacher.
  Losses held_out;
  Losses training;
  bool is_finished = false;
};

// Draws learner.reuse samples for each position, with the rate annealed to zero. `on_step` gets the
// share that is done, and that step's losses.
Fitted fit(const FitPlan& plan, const FitData& data, const std::stop_token& stop,
           const std::function<void(double, const Losses&)>& on_step);

}  // namespace ninuki
