#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace ninuki {

// How far each worker's batches have reached the game store, so that none counts twice.
//
// The file is written before the games, and says what is about to be stored. After a crash, the
// store's own count tells how much of that came true.
class Ledger {
 public:
  // It forgets those it has not heard from for longest.
  static constexpr size_t kMostWorkers = 4096;

  struct Entry {
    std::string worker;
    int64_t next = 0;   // The number of the batch after this one.
    int64_t games = 0;  // None if it was set aside.
  };

  // Opens the file or makes it. Do so before anything else is added to the store.
  Ledger(Path path, int64_t stored_games);

  // Of the run, which keeps it for life.
  const std::string& name() const { return name_; }
  // The first batch not yet dealt with.
  int64_t next_from(const std::string& worker) const;

  // The entries' games must be the next to be stored, in this order.
  void enter(const std::vector<Entry>& entries, int64_t stored_games);

 private:
  struct Account {
    int64_t next = 0;
    int64_t heard_at = 0;  // The store's count at the time.
  };

  void load(int64_t stored_games);
  void save(const std::vector<Entry>& pending, int64_t stored_games) const;

  Path path_;
  std::string name_;
  std::map<std::string, Account> accounts_;
};

}  // namespace ninuki
