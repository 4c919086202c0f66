#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/notify.h"
#include "selfplay/broker/ledger.h"
#include "selfplay/broker/protocol.h"
#include "selfplay/stored_game.h"

namespace ninuki {

// Workers' games that are new, and have been replayed under the rules.
struct Delivery {
  std::vector<Ledger::Entry> entries;
  std::string frames;  // As the workers encoded them.
  std::vector<StoredGame> games;
  double cpu_seconds = 0;
  // For each worker that was heard from, to be sent once the games are on disk.
  std::map<std::string, int64_t> receipts;
  std::map<std::string, std::string> refusals;
};

// Sorts what workers sent into the new, the known and the bad.
class Intake {
 public:
  static constexpr int kMostSetAside = 100;

  // Bad batches go to the folder `rejected`.
  Intake(const Rules& rules, Path rejected, Notify notify)
      : rules_(rules), rejected_(std::move(rejected)), notify_(std::move(notify)) {}

  // Adds one entry of the stream.
  void sort(const Reply& fields, const Ledger& ledger, Delivery& delivery);

 private:
  void take(const GameBatch& batch, const Ledger& ledger, Delivery& delivery);
  void set_aside(const Reply& fields, const std::string& sender, const std::string& reason);

  Rules rules_;
  Path rejected_;
  Notify notify_;
  int set_aside_ = 0;
};

}  // namespace ninuki
