#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ninuki {

// Where LibTorch works. The pattern network's evaluator is always on the CPU.
enum class Device : uint8_t { kAuto, kCpu, kCuda };

inline std::vector<std::string> device_names() { return {"auto", "cpu", "cuda"}; }

}  // namespace ninuki
