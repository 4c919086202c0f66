#include "selfplay/broker/outbox.h"

#include <utility>

#include "selfplay/game_frames.h"

namespace ninuki {

void Outbox::add(StoredGame game, double cpu_seconds) {
  if (loose_.empty()) loose_for_ = Stopwatch();
  loose_.push_back(std::move(game));
  loose_cpu_seconds_ += cpu_seconds;
  ++games_;
  if (loose_.size() == kGamesPerFrame) seal(0);
}

void Outbox::seal(double after_seconds) {
  if (loose_.empty() || loose_for_.seconds() < after_seconds) return;
  GameBatch batch{.worker = worker_,
                  .number = batches_++,
                  .cpu_milliseconds = std::llround(1000 * std::exchange(loose_cpu_seconds_, 0)),
                  .frame = encode_frame(loose_)};
  held_.push_back({.batch = std::move(batch), .games = std::ssize(loose_)});
  loose_.clear();
}

std::vector<GameBatch> Outbox::take_unsent() {
  std::vector<GameBatch> unsent;
  for (; sent_ < held_.size(); ++sent_) {
    unsent.push_back(held_[sent_].batch);
    unsent.back().oldest = held_.front().batch.number;
  }
  return unsent;
}

bool Outbox::confirm(int64_t next) {
  const size_t before = held_.size();
  for (; !held_.empty() && held_.front().batch.number < next; held_.pop_front()) {
    confirmed_ += held_.front().games;
    if (sent_ > 0) --sent_;
  }
  return held_.size() < before;
}

}  // namespace ninuki
