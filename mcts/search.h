#pragma once

#include <cstdint>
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

// How the root treats its moves. Its proof is of those that are left, but a forced win is always
// found.
struct RootMoves {
  PointSet left_out;           // Some legal move must remain.
  bool merges_images = false;  // Of moves that are the same under symmetry, only the chief is kept.
  float temperature = 1;       // Above 1 flattens the priors.
  float choice_weight = 0;     // In best_move, the e-folds of visits that a unit of value is worth.
};

// Monte Carlo search with proofs, over a graph of positions. It runs no network and no threads
// itself: callers gather leaves, evaluate them as they like, and back them up, from any number of
// threads at once.
//
// PUCT chooses below the root. At the root it does too, unless the caller names the move.
class Search {
 public:
  enum class Step : uint8_t {
    kNeedsEvaluation,  // Evaluate the playout, then pass it to back_up.
    kFinished,         // It ended on a known result, and is already backed up.
    kBlocked,          // It ran into a leaf that is being evaluated, and counts for nothing.
  };

  // Reuse copies from one half of the memory to the other, so a tree gets half.
  Search(const SearchConfig& config, size_t memory_bytes);

  // These two need the search to themselves. The game must not be over. `evaluation` is of `board`.
  // What is known of the position is kept, if the last root led to it in at most two moves.
  void set_root(const Board& board, const Evaluation& evaluation, const RootMoves& moves = {});
  void forget() { root_ = nullptr; }

  Step gather(Playout& playout, std::optional<int> root_move = std::nullopt);
  void back_up(Playout& playout);

  // Whether so many more playouts are sure to fit.
  bool has_room_for(int playouts) const;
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

 private:
  Edge* select(const Node& node) const;
  Tree::Found follow(Edge& edge, const Board& board);
  bool settle_without_network(Node& node, Playout& playout);
  void open_root(const Evaluation& evaluation, const RootMoves& wanted);
  const Node* find_old_node(const Board& board) const;
  void adopt_children(const Node& old_root);
  void add_visit(const Playout& playout, bool counts_at_end);
  void take_stock(Node& node) const;
  MoveReport report(const Edge& edge) const;
  int best_edge(const Node& node) const;

  SearchConfig config_;
  std::unique_ptr<Tree> tree_;
  std::unique_ptr<Tree> old_tree_;
  Board board_;
  Node* root_ = nullptr;
  float choice_weight_ = 0;
};

}  // namespace ninuki
