#pragma once

namespace ninuki {

class Fields;

// How playouts choose their moves, in play and in self-play alike.
struct SearchConfig {
  double exploration = 1.2;
  double exploration_growth = 0.4;
  double first_play_reduction = 0.25;
  double policy_temperature = 1.0;
  int width = 24;
  int leaf_solver_moves = 12;

  void declare(Fields& fields);
};

}  // namespace ninuki
