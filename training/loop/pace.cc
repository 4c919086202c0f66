#include "training/loop/pace.h"

#include <algorithm>

namespace ninuki {
namespace {

constexpr double kDeepen = 1.25;
constexpr double kEaseOff = 1.1;
constexpr double kMostVisitFactor = 32;

}  // namespace

void Pace::add_positions(int64_t positions, int64_t generation_length) {
  largest_debt_ = 4 * batch_ + reuse_ * static_cast<double>(generation_length);
  samples_owed_ = std::min(samples_owed_ + reuse_ * static_cast<double>(positions), largest_debt_);
  if (samples_owed_ >= largest_debt_ / 2) is_behind_ = true;
}

void Pace::count_step() {
  samples_owed_ -= batch_;
  samples_this_generation_ += batch_;
  if (samples_owed_ <= largest_debt_ / 4) is_behind_ = false;
}

void Pace::count_generation() {
  samples_this_generation_ = 0;
  visit_factor_ = std::clamp(is_behind_ ? visit_factor_ * kDeepen : visit_factor_ / kEaseOff, 1.0,
                             kMostVisitFactor);
}

bool Pace::owes_this_generation(int64_t generation_length) const {
  return step_is_due() && samples_this_generation_ < static_cast<double>(generation_length);
}

}  // namespace ninuki
