#pragma once

namespace ninuki {

inline constexpr const char* kProgramVersion = "0.1.0";

}  // namespace ninuki
