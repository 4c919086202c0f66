#pragma once

namespace ninuki {

class Fields;

// How playouts choose their moves, in play and in self-play alike.
struct SearchConfig {
  double exploration = 0.7;
  double exploration_growth = 0.4;
  double first_play_reduction = 0.1;
  double policy_temperature = 1.4;
  int width = 24;
  int leaf_solver_moves = 12;
  bool scales_by_spread = true;
  bool transpositions = true;

  void declare(Fields& fields);
};

}  // namespace ninuki
