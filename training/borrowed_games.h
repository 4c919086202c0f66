#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "selfplay/game_store.h"
#include "training/run_folder.h"

namespace ninuki {

// Another run's stored games, oldest first.
class BorrowedGames {
 public:
  // Leaves out the first `skipped` of those that are kept. A run under other rules, or without
  // games, is a user error.
  BorrowedGames(const RunFolder& lender, const Rules& rules, int64_t skipped);

  std::optional<StoredGame> next();

 private:
  std::deque<GameStore::Segment> segments_;
  std::deque<StoredGame> games_;
  int64_t first_wanted_;  // By the lender's count.
};

}  // namespace ninuki
