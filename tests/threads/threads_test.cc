// ThreadSanitizer cannot see into the prebuilt TBB, so these drive the same code on plain threads.
#include <mutex>
#include <set>
#include <thread>

#include "core/game.h"
#include "mcts/engine.h"
#include "nn/batching.h"
#include "nn/network.h"
#include "selfplay/self_player.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr const char* kQuiet = "K10 L10 G9 H9 J9 L11";

void run_on_plain_threads(int threads, const std::function<bool(int)>& step) {
  std::vector<std::jthread> running(threads);
  for (int thread = 0; thread < threads; ++thread) {
    running[thread] = std::jthread([&step, thread] {
      while (step(thread)) {
      }
    });
  }
}

std::shared_ptr<const Network> small_network(uint64_t seed) {
  return make_network(Model::random({}, {.channels = 32, .blocks = 1, .hidden = 8}, seed));
}

TEST(Search, ThreadsAndBatchesLoseNoPlayout) {
  for (const int batch : {1, 8}) {
    Engine engine(FlatNetwork(batch), {.threads = 4});
    const SearchResult found =
        engine.think(board_of(kQuiet), {.visits = 5000}, run_on_plain_threads);
    int64_t visits = 0;
    for (int move = 0; move < engine.search().move_count(); ++move) {
      visits += engine.search().report(move).visits;
    }
    EXPECT_EQ(found.playouts, 5000);
    EXPECT_EQ(visits, 4999);
  }
}

// A whole game has proofs going up the tree, subtrees that are kept, and a memory that fills.
TEST(Search, ThreadsPlayAWholeGameOnOneTree) {
  Engine engine(*small_network(1), {.threads = 4, .memory_mb = 4});
  Game game(Rules::parse("ninuki,size=9"));
  SearchResult last;
  while (!game.board().is_over()) {
    last = engine.think(game.board(), {.visits = 1500}, run_on_plain_threads);
    ASSERT_TRUE(game.board().is_legal(last.move));
    game.play(last.move);
  }
  EXPECT_TRUE(last.proof.is_known());
}

// Swaps the model after every game.
class SharedEnds : public ModelSource, public GameSink {
 public:
  explicit SharedEnds(std::array<std::shared_ptr<const Network>, 2> networks)
      : networks_(std::move(networks)) {}

  PublishedModel newest_model() override {
    const std::scoped_lock lock(mutex_);
    return {.id = games_.size(), .network = networks_[games_.size() % 2]};
  }
  void accept(StoredGame game, Evaluator& /*evaluator*/) override {
    const std::scoped_lock lock(mutex_);
    games_.push_back(std::move(game));
  }
  std::vector<StoredGame> games() {
    const std::scoped_lock lock(mutex_);
    return games_;
  }

 private:
  std::array<std::shared_ptr<const Network>, 2> networks_;
  std::mutex mutex_;
  std::vector<StoredGame> games_;
};

std::shared_ptr<const Network> batched(const std::shared_ptr<const Network>& network) {
  return make_batching_network({.batch = 8, .per_thread = 4}, [network](auto requests) {
    network->make_evaluator()->evaluate(requests);
  });
}

TEST(SelfPlay, ThreadsShareModelsAndBatches) {
  constexpr int kThreads = 4;
  const std::array networks = {small_network(1), small_network(2)};
  for (const auto& shared : {networks, {batched(networks[0]), batched(networks[1])}}) {
    SharedEnds ends(shared);
    run_on_plain_threads(kThreads, [&](int thread) {
      SelfPlayer player({.rules = Rules::parse("ninuki,size=9")}, Random(thread));
      while (ends.games().size() < 24) player.play_slice(ends, ends);
      return false;
    });
    std::set<uint64_t> ids;
    for (const StoredGame& game : ends.games()) {
      EXPECT_EQ(judge(Board(game.rules), game.moves).board.outcome(), game.outcome);
      EXPECT_TRUE(ids.insert(game.id).second);
    }
  }
}

}  // namespace
}  // namespace ninuki::testing
