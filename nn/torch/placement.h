#pragma once

#include <c10/core/Device.h>
#include <c10/core/ScalarType.h>

#include "nn/device.h"

namespace ninuki {

// Where a module's tensors live, and how finely it computes.
struct Placement {
  c10::Device device = c10::kCPU;
  // Convolutions and products in bfloat16. It has the range of float32, so the loss needs no scale.
  bool is_mixed = false;

  // A GPU that is asked for and not there is a user error.
  static Placement on(Device device);
};

// Turns mixed precision on for this thread while it lives, if the placement has it.
class Autocast {
 public:
  explicit Autocast(const Placement& placement);
  Autocast(const Autocast&) = delete;
  Autocast& operator=(const Autocast&) = delete;
  ~Autocast();

 private:
  Placement placement_;
};

}  // namespace ninuki
