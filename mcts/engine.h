#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/stopwatch.h"
#include "mcts/analysis.h"
#include "mcts/search.h"
#include "mcts/search_limits.h"

namespace ninuki {

struct EngineConfig {
  SearchConfig search;
  int threads = 1;
  int memory_mb = 1024;
  int cache_entries = 16384;
  bool reuse_tree = true;
  double root_temperature = 1.8;
  double choice_weight = 13;

  void declare(Fields& fields);
};

// The outcome of thinking about one position, for its side to move.
struct Thought {
  Point move;
  float value = 0;
  Proof proof;
  int64_t playouts = 0;
};

// Finds the best move within limits: PUCT, with every thread on one tree.
class Engine {
 public:
  // Runs `step(lane)` on each of `lanes` threads until it returns false, as run_lanes does.
  using Runner = std::function<void(int lanes, const std::function<bool(int)>& step)>;

  Engine(const Network& network, const EngineConfig& config);

  // The game must not be over. With one visit this is the network's first legal choice, with no
  // tactics. It stops early when the result is proved or the memory is full. With one thread and
  // a limit on visits alone it repeats exactly.
  Thought think(const Board& board, const Limits& limits);
  Thought think(const Board& board, const Limits& limits, const Runner& runner);

  // Searches up to the limits even where one move stands out, and tells all that it found. Moves
  // that are the same under symmetry come once. The game must not be over.
  Analysis analyze(const Board& board, const Limits& limits, const AnalysisOptions& options = {});

  void new_game() { search_.forget(); }
  // As the last search of more than one visit left it.
  const Search& search() const { return search_; }

 private:
  struct alignas(64) Worker {
    std::unique_ptr<Evaluator> evaluator;
    std::vector<Playout> playouts;
    std::vector<Evaluator::Request> requests;
    int playouts_owed = 0;
  };

  // Returns the playouts. Lane 0 calls `on_slice` between its own.
  int64_t run_search(const Limits& limits, const Stopwatch& watch, const Runner& runner,
                     const std::function<void()>& on_slice);
  int run_playouts(Worker& worker, int count);
  bool is_settled(double playouts_left) const;

  EngineConfig config_;
  Search search_;
  std::vector<Worker> workers_;
};

// The legal move with the highest logit.
Point first_choice(const Board& board, const Evaluation& evaluation);

}  // namespace ninuki
