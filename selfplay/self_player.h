#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/random.h"
#include "nn/evaluator.h"
#include "selfplay/selfplay_config.h"
#include "selfplay/stored_game.h"

namespace ninuki {

// A model as the searchers get it.
struct PublishedModel {
  uint64_t id = 0;
  int64_t positions = 0;  // That it has learned from.
  std::shared_ptr<const Network> network;
  double visit_factor = 1;  // On the usual playouts, when workers outrun the learner.
};

// Self-play has two ends. Both are called from many threads, and neither may block for long.
class ModelSource {
 public:
  virtual ~ModelSource() = default;
  virtual PublishedModel newest_model() = 0;
};

class GameSink {
 public:
  virtual ~GameSink() = default;
  // `evaluator` is the calling thread's, and its model has not learned from this game.
  virtual void accept(StoredGame game, Evaluator& evaluator) = 0;
};

class EvaluationCache;
class GameInProgress;

// One thread's games. It interleaves as many as its evaluator likes to have in a batch.
class SelfPlayer {
 public:
  SelfPlayer(SelfPlayRecipe recipe, Random random);
  ~SelfPlayer();

  // A short job: it takes up the newest model, then plays until a game ends or some thousands of
  // positions have been evaluated. Unfinished games go on in the next slice.
  void play_slice(ModelSource& source, GameSink& sink);

 private:
  SelfPlayRecipe recipe_;
  Random random_;
  PublishedModel model_;
  std::unique_ptr<EvaluationCache> evaluator_;
  std::vector<std::unique_ptr<GameInProgress>> games_;
};

}  // namespace ninuki
