#pragma once

#include <algorithm>

namespace ninuki {

// How near some work is to the first of several goals.
class Progress {
 public:
  // A count that stood at `start` when the work began.
  template <class Number>
  void consider(Number start, Number now, Number goal) {
    const auto done = static_cast<double>(now - start);
    share_ = std::max(share_, now >= goal ? 1 : done / static_cast<double>(goal - start));
  }

  // From 0 to 1.
  double share() const { return share_; }

 private:
  double share_ = 0;
};

}  // namespace ninuki
