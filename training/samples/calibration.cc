#include "training/samples/calibration.h"

#include <algorithm>
#include <cmath>

namespace ninuki {

void Calibration::add(float value, int result) {
  const double lead = std::abs(value);
  Band& band = bands_[std::min(static_cast<size_t>(lead * 5), bands_.size() - 1)];
  ++band.count;
  band.said += (1 + lead) / 2;
  band.won += (1.0 + (value < 0 ? -result : result)) / 2;
}

Calibration::Band Calibration::total() const {
  Band total;
  for (const Band& band : bands_) {
    total.count += band.count;
    total.said += band.said;
    total.won += band.won;
  }
  return total;
}

double Calibration::error() const {
  double gaps = 0;
  for (const Band& band : bands_) gaps += std::abs(band.said - band.won);
  return gaps / static_cast<double>(total().count);
}

}  // namespace ninuki
