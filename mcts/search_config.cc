#include "mcts/search_config.h"

#include "base/fields.h"
#include "core/point.h"

namespace ninuki {

void SearchConfig::declare(Fields& fields) {
  fields.add("exploration", exploration, 0.0, 100.0,
             "PUCT's weight on the prior, against values from -1 to 1.");
  fields.add("exploration_growth", exploration_growth, 0.0, 100.0,
             "What that weight gains for each e-fold of a node's visits.");
  fields.add("first_play_reduction", first_play_reduction, 0.0, 2.0,
             "How much worse than its parent an untried move is taken to be.");
  fields.add("policy_temperature", policy_temperature, 0.1, 10.0,
             "Above 1 flattens the priors below the root.");
  fields.add("width", width, 2, kMaxPoints, "The most moves kept at a node below the root.");
  fields.add("leaf_solver_moves", leaf_solver_moves, 0, 100000,
             "Forcing moves that the threat solver may try at each leaf; 0 turns it off.");
  fields.add("scales_by_spread", scales_by_spread,
             "Explore more where the values below a node disagree.");
  fields.add("transpositions", transpositions,
             "Move orders that reach the same position share its search.");
}

}  // namespace ninuki
