#include "nn/libtorch_port.h"

#include "base/error.h"

namespace ninuki {

[[gnu::weak]] void require_gpu() {
  throw UserError("device cuda needs LibTorch, which this program lacks; use the full ninuki");
}

[[gnu::weak]] std::shared_ptr<const Network> make_tower_network(const Model& /*model*/,
                                                                Device /*device*/) {
  throw UserError("a tower model needs LibTorch, which this program lacks; use the full ninuki");
}

}  // namespace ninuki
