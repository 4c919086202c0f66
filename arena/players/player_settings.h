#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/fields.h"
#include "mcts/engine.h"
#include "nn/network.h"

namespace ninuki {

// The limits, threads and search keys of one player.
struct PlayerSettings {
  int64_t visits = 0;  // 0 is no limit, here and in the next two.
  double seconds = 0;
  Clock clock;
  double hang_seconds = 30;
  bool sends_time = true;
  Arithmetic arithmetic = Arithmetic::kInteger;
  Device device = Device::kAuto;
  EngineConfig engine;

  // `own` on top of `shared`. A limit in `own` replaces every limit in `shared`, and where neither
  // has one, `fallback` is the limit.
  static PlayerSettings from(const std::vector<Setting>& shared, const std::vector<Setting>& own,
                             const std::optional<Setting>& fallback);

  void declare(Fields& fields);

  // At the start of a game.
  Limits limits() const;
  // "visits=100".
  std::string limits_text() const;
  // Every key that bears on how well it plays.
  std::string to_string() const;
  // Reads what to_string gave in any release. Keys added since take the values that it played by.
  static PlayerSettings from_stored(std::string_view stored);
  // That text as it would be now.
  static std::string brought_up_to_date(std::string_view stored) {
    return from_stored(stored).to_string();
  }
};

}  // namespace ninuki
