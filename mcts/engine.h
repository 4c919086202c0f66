#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/search_limits.h"
#include "base/stopwatch.h"
#include "mcts/analysis.h"
#include "mcts/search.h"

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

// A `memory_mb` that so many visits do not fill. A tree takes some 300 bytes a visit, and more
// where nodes are widened to every move.
constexpr int megabytes_for(int64_t visits) { return static_cast<int>(4 + visits / 100); }

// The outcome of thinking about one position, for its side to move.
struct SearchResult {
  Point move;
  float value = 0;
  Proof proof;
  int64_t playouts = 0;
};
using Thought = SearchResult;  // Its public name in version 0.1.

// Finds the best move within limits: PUCT, with every thread on one tree.
class Engine {
 public:
  // Runs `step(thread)` on each of `threads` threads until it returns false, as run_on_threads
  // does.
  using Runner = std::function<void(int threads, const std::function<bool(int)>& step)>;

  Engine(const Network& network, const EngineConfig& config);

  // The game must not be over. With one visit this is the network's first legal choice, with no
  // tactics. It stops early when the result is proved or the memory is full. With one thread and
  // a limit on visits alone it repeats exactly.
  SearchResult think(const Board& board, const Limits& limits);
  SearchResult think(const Board& board, const Limits& limits, const Runner& runner);

  // Searches up to the limits even where one move stands out, and tells all that it found. Moves
  // that are the same under symmetry come once. The game must not be over.
  Analysis analyze(const Board& board, const Limits& limits, const AnalysisOptions& options = {});

  // What the network alone says.
  Evaluation evaluate(const Board& board);

  void new_game() { search_.forget(); }
  // Whether the last search ended because its tree had filled `memory_mb`.
  bool has_filled_memory() const { return search_.is_full(); }
  // As the last search of more than one visit left it.
  const Search& search() const { return search_; }

 private:
  struct alignas(64) Worker {
    std::unique_ptr<Evaluator> evaluator;
    std::vector<Playout> playouts;
    std::vector<Evaluator::Request> requests;
    int playouts_owed = 0;
  };

  // Returns the playouts. Thread 0 calls `on_slice` between its own.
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
