#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>

#include "selfplay/game_store.h"
#include "training/run/run_folder.h"

namespace ninuki {

// Another run's stored games, oldest first.
class BorrowedGames {
 public:
  // Leaves out the first `skipped` of those that are kept. A run under other rules, or without
  // games, is a user error.
  BorrowedGames(const RunFolder& lender, const Rules& rules, int64_t skipped);

  std::optional<StoredGame> next();
  // Passes the next game to `take`, or says once that there are no more. Threads take turns, so
  // that the games are stored in order and a resumed run knows where it was.
  bool lend(const std::function<void(StoredGame)>& take, const Notify& notify);

 private:
  std::mutex mutex_;  // Guards the rest, in `lend`.
  bool has_ended_ = false;
  std::deque<GameStore::Segment> segments_;
  std::deque<StoredGame> games_;
  int64_t first_wanted_;  // By the lender's count.
};

}  // namespace ninuki
