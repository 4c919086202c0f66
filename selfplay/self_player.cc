#include "selfplay/self_player.h"

#include <utility>

#include "mcts/evaluation_cache.h"
#include "selfplay/game_in_progress.h"

namespace ninuki {

SelfPlayer::SelfPlayer(SelfPlayRecipe recipe, Random random)
    : recipe_(std::move(recipe)), random_(random) {}

SelfPlayer::~SelfPlayer() = default;

void SelfPlayer::play_slice(ModelSource& source, GameSink& sink) {
  constexpr size_t kEvaluationsPerSlice = 2048;
  const PublishedModel before = std::exchange(model_, source.newest_model());
  if (model_.network != before.network) {
    std::unique_ptr<Evaluator> evaluator = model_.network->make_evaluator();
    // Enough for the last few searches of each game.
    const int entries = 4 * recipe_.selfplay.visits * evaluator->preferred_batch();
    evaluator_ = make_cache(std::move(evaluator), std::min(entries, 16384));
    while (std::ssize(games_) < evaluator_->preferred_batch()) {
      games_.push_back(std::make_unique<GameInProgress>(recipe_, Random(random_.next())));
    }
  }
  std::vector<Evaluator::Request> requests;
  bool has_finished_one = false;
  const auto resume = [&](GameInProgress& game) {
    if (std::optional<StoredGame> finished = game.resume(model_)) {
      sink.accept(std::move(*finished), *evaluator_);
      has_finished_one = true;
    }
  };
  for (size_t done = 0; done < kEvaluationsPerSlice && !has_finished_one; done += requests.size()) {
    requests.clear();
    for (const auto& game : games_) {
      // Each game goes on to a position that the cache lacks, so that the batch is full.
      while (evaluator_->recall(game->request())) {
        resume(*game);
        if (has_finished_one) return;
      }
      requests.push_back(game->request());
    }
    evaluator_->evaluate(requests);
    for (const auto& game : games_) resume(*game);
  }
}

}  // namespace ninuki
