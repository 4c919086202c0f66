// Keeps the learner in step with self-play. Each new position adds `reuse` samples to a debt, and
// each step pays off one batch. While the debt is large the learner is "behind", and self-play
// waits.
#pragma once

#include <cstdint>

#include "training/config/train_config.h"

namespace ninuki {

// Ties the learner's steps to the fresh positions, and notices when it cannot keep up.
class Pace {
 public:
  explicit Pace(const LearnerConfig& config) : batch_(config.batch), reuse_(config.reuse) {}

  // A debt of more than a generation is forgiven, so that the learner stays current.
  void add_positions(int64_t positions, int64_t generation_length);
  bool step_is_due() const { return samples_owed_ >= batch_; }
  void count_step();
  void count_generation();

  // From half the largest debt, until a quarter of it is left. Meanwhile no games are wanted.
  bool is_behind() const { return is_behind_; }
  // Under a flood of games, a generation would otherwise be over before any learning.
  bool owes_this_generation(int64_t generation_length) const;
  // By what to multiply the searchers' playouts so that the learner keeps up.
  double visit_factor() const { return visit_factor_; }

 private:
  double batch_;
  double reuse_;
  double samples_owed_ = 0;
  double largest_debt_ = 0;
  double samples_this_generation_ = 0;
  bool is_behind_ = false;
  double visit_factor_ = 1;
};

}  // namespace ninuki
