#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "base/stopwatch.h"
#include "selfplay/broker/protocol.h"
#include "selfplay/stored_game.h"

namespace ninuki {

// A worker's games, from when they end until the learner confirms them.
class Outbox {
 public:
  static constexpr size_t kMostBatches = 32;

  explicit Outbox(std::string worker) : worker_(std::move(worker)) {}

  // It takes the game even when it is full.
  void add(StoredGame game, double cpu_seconds);
  bool is_full() const { return held_.size() >= kMostBatches; }
  // Makes a batch of the games that are not yet in one, if the first has waited so long.
  void seal(double after_seconds);

  // The batches not yet sent, which from now on count as sent.
  std::vector<GameBatch> take_unsent();
  void send_all_again() { sent_ = 0; }
  // Drops the batches before `next`, and says whether there were any.
  bool confirm(int64_t next);

  int64_t games() const { return games_; }
  int64_t confirmed() const { return confirmed_; }

 private:
  struct Held {
    GameBatch batch;
    int64_t games;
  };

  std::string worker_;
  std::vector<StoredGame> loose_;
  double loose_cpu_seconds_ = 0;
  Stopwatch loose_for_;
  std::deque<Held> held_;
  size_t sent_ = 0;  // Of those held.
  int64_t batches_ = 0;
  int64_t games_ = 0;
  int64_t confirmed_ = 0;
};

}  // namespace ninuki
