#pragma once

#include "mcts/search_config.h"
#include "mcts/tree.h"
#include "nn/evaluator.h"

// Giving a node its edges.
namespace ninuki {

// An edge for each of the moves, which must be legal, with priors from the evaluation.
void add_all_edges(Tree& tree, Node& node, const PointSet& moves, const Evaluation& evaluation,
                   float temperature);

// Edges for the legal moves that the network likes best.
void add_likely_edges(Tree& tree, Node& node, const Board& board, const Evaluation& evaluation,
                      const SearchConfig& config);

// For a move that wins, or the only one that does not lose.
void add_only_edge(Tree& tree, Node& node, Point move);

// Adds the legal moves that have no edge yet, with priors that sum to 1 again. The node may be in
// use.
void widen(Tree& tree, Node& node, const Board& board, const Evaluation& evaluation,
           float temperature);

}  // namespace ninuki
