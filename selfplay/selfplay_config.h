#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/rules.h"
#include "mcts/gumbel.h"
#include "mcts/search_config.h"
#include "selfplay/openings.h"

namespace ninuki {

// Deepening stops here. `visits` itself may be higher.
inline constexpr int kMostDeepenedVisits = 2048;

struct SelfPlayConfig {
  int first_visits = 24;
  int visits = 64;
  int64_t ramp_positions = 500'000;
  int64_t young_positions = 60'000;
  int sampled_moves = 8;
  double value_scale = 0.25;
  int noisy_stones = 8;
  int opening_stones = 7;
  double empty_board_share = 0.1;
  double fork_share = 0.3;
  double uneven_share = 0.05;
  std::string openings;
  double openings_share = 0.5;

  void declare(Fields& fields);

  // The root's settings for a model that has learned from so many positions, with `visit_factor`
  // times the usual playouts.
  GumbelRoot::Config root_after(int64_t positions, double visit_factor = 1) const;
};

// All that it takes to play a run's games, but for the model.
struct SelfPlayRecipe {
  Rules rules;
  SearchConfig search;
  SelfPlayConfig selfplay;
  std::shared_ptr<const std::vector<Opening>> openings;  // From that key's file, or null.
};

}  // namespace ninuki
