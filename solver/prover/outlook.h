// How far a proof has come, and what is left of it.
#pragma once

#include "solver/prover/goal.h"

namespace ninuki {

struct Outlook {
  std::optional<ProofStore::Won> won;
  bool is_exhausted = false;  // Neither side can win.
  int64_t open = 0;           // Positions known to need a proof.
  double seconds_left = 0;    // Of CPU time. An estimate.
  std::vector<Point> line;    // Where the work is. Passes are left out.
};

Outlook outlook_of(const ProofGoal& root, double seconds_spent);

}  // namespace ninuki
