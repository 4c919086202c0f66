#pragma once

#include <mutex>

#include "nn/network.h"
#include "selfplay/broker/protocol.h"
#include "selfplay/self_player.h"

namespace ninuki {

// Holds the model that self-play is to use, here and at the workers. Any thread may call.
class Publisher : public ModelSource {
 public:
  // It tries the network, so that weights whose output is not finite go no further.
  static PublishedModel ready_for_play(const Model& model, Device device) {
    PublishedModel ready{.id = model.id(),
                         .positions = model.lineage.positions,
                         .network = make_network(model, Arithmetic::kInteger, device)};
    Board board(model.rules);
    board.play(model.rules.centre());
    Evaluation evaluation;
    ready.network->make_evaluator()->evaluate_one(board, evaluation);
    return ready;
  }

  // `file` is the model's, or null if there are no workers to send it to.
  void offer(PublishedModel model, std::shared_ptr<const std::string> file) {
    const std::scoped_lock lock(mutex_);
    std::swap(model_, model);  // The old network is freed outside the lock.
    file_ = std::move(file);
  }
  PublishedModel newest_model() override {
    const std::scoped_lock lock(mutex_);
    return model_;
  }
  Orders orders(bool is_paused) const {
    const std::scoped_lock lock(mutex_);
    return {.model = file_, .visit_factor = model_.visit_factor, .is_paused = is_paused};
  }

 private:
  mutable std::mutex mutex_;  // Guards the rest.
  PublishedModel model_;
  std::shared_ptr<const std::string> file_;
};

}  // namespace ninuki
