#pragma once

#include <mutex>
#include <optional>

#include "selfplay/broker/intake.h"
#include "training/run/run_folder.h"

namespace ninuki {

// A run's games on disk, with the ledger that keeps workers' games from counting twice. Any thread
// may call.
class GameArchive {
 public:
  // The store is ahead of `checkpoint` after a crash, and behind it if games were deleted.
  GameArchive(const RunFolder& folder, const Counters& checkpoint, const Notify& notify)
      : ledger_path_(folder.ledger_path()),
        store_(folder.games_path(), notify, checkpoint.games, checkpoint.positions) {
    if (exists(ledger_path_)) ledger();
  }

  // It is made on first use, which must come before any worker's games.
  const Ledger& ledger() {
    return ledger_ ? *ledger_ : ledger_.emplace(ledger_path_, store_.games());
  }

  void append(std::span<const StoredGame> games) {
    const std::scoped_lock lock(mutex_);
    store_.append(games);
  }
  void append(const Delivery& delivery) {
    const std::scoped_lock lock(mutex_);
    ledger_.value().enter(delivery.entries, store_.games());
    store_.append_frames(delivery.frames, delivery.games);
  }
  void keep_newest(int64_t positions) {
    const std::scoped_lock lock(mutex_);
    store_.keep_newest(positions);
  }
  // With the games and positions that are on disk.
  Counters counted_into(Counters counters) const {
    const std::scoped_lock lock(mutex_);
    counters.games = store_.games();
    counters.positions = store_.positions();
    return counters;
  }

 private:
  const Path ledger_path_;
  mutable std::mutex mutex_;  // Guards the rest.
  GameStore store_;
  std::optional<Ledger> ledger_;
};

}  // namespace ninuki
