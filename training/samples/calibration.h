#pragma once

#include <array>
#include <cstdint>

namespace ninuki {

// How well win chances foretell results. Each position counts from the side of its favourite.
class Calibration {
 public:
  struct Band {
    int64_t count = 0;
    double said = 0;  // The sum of the favourites' chances.
    double won = 0;   // The sum of their points.
  };

  // Both are for the same side, from -1 to 1.
  void add(float value, int result);

  // By tenths, from 50% up.
  const std::array<Band, 5>& bands() const { return bands_; }
  Band total() const;
  // The gap between what was said and won in each band, averaged over the positions.
  double error() const;

 private:
  std::array<Band, 5> bands_;
};

}  // namespace ninuki
