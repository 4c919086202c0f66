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

void add_only_edge(Tree& tree, Node& node, Point move);

}  // namespace ninuki
