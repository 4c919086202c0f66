#include "nn/torch/placement.h"

#include <ATen/Context.h>
#include <ATen/autocast_mode.h>

#include "base/error.h"
#include "nn/libtorch_port.h"

namespace ninuki {

void require_gpu() {
  if (at::hasCUDA()) return;
  if (at::detail::getCUDAHooks().hasCUDART()) {
    throw UserError("device is cuda, but no GPU answers; see what nvidia-smi says, or use cpu");
  }
  throw UserError(
      "device is cuda, but this build of LibTorch has no CUDA; run NINUKI_CUDA=1 ./ninuki, or use "
      "cpu");
}

Placement Placement::on(Device device) {
  if (device == Device::kCuda) require_gpu();
  if (device == Device::kCpu || !at::hasCUDA()) return {};
  return {.device = c10::kCUDA,
          .is_mixed = at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8()};
}

Autocast::Autocast(const Placement& placement) : placement_(placement) {
  if (!placement.is_mixed) return;
  at::autocast::set_autocast_dtype(placement.device.type(), at::kBFloat16);
  at::autocast::set_autocast_enabled(placement.device.type(), true);
}

Autocast::~Autocast() {
  if (!placement_.is_mixed) return;
  at::autocast::set_autocast_enabled(placement_.device.type(), false);
  at::autocast::clear_cache();  // It holds copies of weights that are about to change.
}

}  // namespace ninuki
