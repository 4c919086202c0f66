// Monte Carlo graph search with proofs.
//
// A playout walks down from the root. At each node it takes the move with the highest PUCT score
// (Silver and others, 2018, "A general reinforcement learning algorithm"):
//
//   Q(move) + c * prior(move) * sqrt(N) / (1 + n(move))
//
// N counts the node's visits and n the edge's, and Q is the move's mean value for the side that
// plays it. The weight c grows with N and with the spread of the values below. A move without
// visits gets its parent's value less a reduction. A playout still in flight counts as a loss,
// which spreads the threads out.
//
// Move orders that reach one position share its node, as in KataGo's docs/GraphSearch.md. So values
// are not added up along the path. The invariant is that a node's value is the mean of its network
// value and its children's values, weighed by the visits on its own edges, and each visit works it
// out afresh. There are no cycles, because stones and captured stones only ever add up.
//
// Proved wins, losses and draws go up the graph as in MCTS-Solver (Winands and others, 2008). Below
// the root a node has edges for the likeliest moves only, so it is never proved lost until it has
// been widened to all of them.
//
// Limits: positions are told apart by a 64-bit hash, and a node counts visits in 32 bits.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "core/board.h"
#include "mcts/search_config.h"
#include "mcts/tree.h"
#include "nn/evaluator.h"

namespace ninuki {

// One playout on its way: down to a leaf, out to the evaluator, and back up.
struct Playout {
  Board board;
  Evaluation evaluation;
  std::vector<Edge*> path;
  std::optional<PointSet> replies;  // At the leaf, if it is under a threat.
  bool widens = false;              // The leaf has edges already, and all of them lose.

  Evaluator::Request request() { return {.board = &board, .result = &evaluation}; }
};

// What the search knows of one move at the root, for the side that plays it.
struct MoveReport {
  Point move;
  float prior = 0;
  int64_t visits = 0;
  float value = 0;  // 0 if it has no visits.
  Proof proof;
};

// How the root treats its moves. Its proof is of those that are left, but where symmetric
// moves are merged, a forced win is found even among those left out.
struct RootMoves {
  PointSet left_out;  // Some legal move must remain.
  bool merges_symmetric =
      false;  // Of moves that are the same under symmetry, only the representative is kept.
  float temperature = 1;    // Above 1 flattens the priors.
  float choice_weight = 0;  // In best_move, the e-folds of visits that a unit of value is worth.
  // From so many visits on, each move that has had none gets one, whatever its prior.
  uint32_t tries_all_from = std::numeric_limits<uint32_t>::max();
};

// The search runs no network and no threads itself: callers gather leaves, evaluate them as they
// like, and back them up, from any number of threads at once. At the root the caller may name the
// move in place of PUCT.
class Search {
 public:
  enum class Step : uint8_t {
    kNeedsEvaluation,  // Evaluate the playout, then pass it to back_up.
    kFinished,         // It ended on a known result, and is already backed up.
    kBlocked,          // It ran into a leaf that is being evaluated, and counts for nothing.
  };

  // Reuse copies from one half of the memory to the other, so a tree is full at half. There is
  // spare room for so many more playouts, which callers may begin before they see that it is.
  Search(const SearchConfig& config, size_t memory_bytes, int spare_playouts = 1);

  // These two need the search to themselves. The game must not be over. `evaluation` is of `board`.
  // What is known of the position is kept, if the last root led to it in at most two moves.
  void set_root(const Board& board, const Evaluation& evaluation, const RootMoves& moves = {});
  void forget() { root_ = nullptr; }

  Step gather(Playout& playout, std::optional<int> root_move = std::nullopt);
  void back_up(Playout& playout);

  bool is_full() const { return tree_->bytes_used() >= tree_bytes_; }
  size_t bytes_used() const { return tree_->bytes_used(); }

  const Node& root() const { return *root_; }
  // Root moves are numbered by falling prior.
  int move_count() const { return root_->edge_list.load().count; }
  MoveReport report(int root_move) const;
  // The quickest proved win, else the best by visits and value; when all is lost, the longest
  // resistance.
  int best_move() const { return best_edge(*root_); }
  // The best line, from a root move on.
  std::vector<Point> line(int root_move) const;

  // For asserts and tests: walks the whole graph and checks its invariants. No playout may be in
  // flight.
  bool is_consistent() const;

 private:
  Edge* select(const Node& node) const;
  Tree::Found follow(Edge& edge, const Board& board);
  bool settle_without_network(Node& node, Playout& playout);
  void open_root(const Evaluation& evaluation, const RootMoves& wanted);
  const Node* find_old_node(const Board& board) const;
  void adopt_children(const Node& old_root);
  void add_visit(const Playout& playout, bool counts_at_end);
  void recompute(Node& node) const;
  MoveReport report(const Edge& edge) const;
  int best_edge(const Node& node) const;

  SearchConfig config_;
  size_t tree_bytes_;
  std::unique_ptr<Tree> tree_;
  std::unique_ptr<Tree> old_tree_;
  Board board_;
  Node* root_ = nullptr;
  float choice_weight_ = 0;
  uint32_t tries_all_from_ = 0;
};

}  // namespace ninuki
