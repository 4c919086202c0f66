#include "mcts/expansion.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ninuki {
namespace {

// Below the root, a move this far under the best logit would never be tried.
constexpr float kLogitWindow = 6.5F;

// A logit and a point in one integer, so that sorting is quick and ties fall the same way always.
class Candidate {
 public:
  Candidate() = default;
  Candidate(Point move, float logit_below_best)
      : key_((std::bit_cast<uint32_t>(logit_below_best) & ~kPointMask) | move.index()) {}

  Point move() const { return Point::from_index(static_cast<int>(key_ & kPointMask)); }
  float logit_below_best() const { return std::bit_cast<float>(key_ & ~kPointMask); }
  auto operator<=>(const Candidate&) const = default;

 private:
  static constexpr uint32_t kPointMask = 511;
  uint32_t key_;
};

// There is a candidate for each edge, the likeliest first.
void fill_edges(std::span<Edge> edges, const std::array<Candidate, kMaxPoints>& candidates,
                float temperature) {
  constexpr float kLowest = -60;  // No prior is ever 0.
  std::array<float, kMaxPoints> weights;
  float total = 0;
  for (size_t i = 0; i < edges.size(); ++i) {
    const float gap = candidates[0].logit_below_best() - candidates[i].logit_below_best();
    total += weights[i] = std::exp(std::max(gap / temperature, kLowest));
  }
  for (size_t i = 0; i < edges.size(); ++i) {
    edges[i].move = candidates[i].move();
    edges[i].set_probability(weights[i] / total);
  }
}

float best_logit(const Evaluation& evaluation) {
  float best = evaluation.far_logit;
  for (int i = 0; i < evaluation.count; ++i) best = std::max(best, evaluation.logits[i]);
  return best;
}

void fill_edges(std::span<Edge> edges, const PointSet& moves, const Evaluation& evaluation,
                float temperature) {
  const float best = best_logit(evaluation);
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  std::array<Candidate, kMaxPoints> candidates;
  size_t count = 0;
  for (const Point move : moves) candidates[count++] = {move, best - logits[move.index()]};
  std::sort(candidates.begin(), candidates.begin() + count);
  fill_edges(edges, candidates, temperature);
}

}  // namespace

void add_all_edges(Tree& tree, Node& node, const PointSet& moves, const Evaluation& evaluation,
                   float temperature) {
  fill_edges(tree.add_edges(node, moves.size(), /*is_complete=*/true), moves, evaluation,
             temperature);
}

void add_likely_edges(Tree& tree, Node& node, const Board& board, const Evaluation& evaluation,
                      const SearchConfig& config) {
  const auto temperature = static_cast<float>(config.policy_temperature);
  const float best = best_logit(evaluation);
  std::array<Candidate, kMaxPoints> candidates;
  int likely = 0;
  for (int i = 0; i < evaluation.count; ++i) {
    const float below_best = best - evaluation.logits[i];
    candidates[likely] = {evaluation.points[i], below_best};
    likely += static_cast<int>(below_best < kLogitWindow);
  }
  std::sort(candidates.begin(), candidates.begin() + likely);
  size_t count = 0;
  for (int i = 0; i < likely && std::cmp_less(count, config.width); ++i) {
    if (board.is_legal(candidates[i].move())) candidates[count++] = candidates[i];
  }
  if (count == 0) {
    add_all_edges(tree, node, board.legal_moves(), evaluation, temperature);
  } else {
    fill_edges(tree.add_edges(node, static_cast<int>(count), /*is_complete=*/false), candidates,
               temperature);
  }
}

void add_only_edge(Tree& tree, Node& node, Point move) {
  Edge& edge = tree.add_edges(node, 1, /*is_complete=*/true).front();
  edge.move = move;
  edge.set_probability(1);
}

void widen(Tree& tree, Node& node, const Board& board, const Evaluation& evaluation,
           float temperature) {
  const std::span<const Edge> kept = tree.edges(node);
  PointSet rest = board.legal_moves();
  for (const Edge& edge : kept) rest.erase(edge.move);
  Node draft;  // Other threads are reading the node.
  const std::span<Edge> edges =
      tree.add_edges(draft, static_cast<int>(kept.size()) + rest.size(), /*is_complete=*/true);
  for (size_t i = 0; i < kept.size(); ++i) {
    edges[i].move = kept[i].move;
    edges[i].prior = kept[i].prior;
    edges[i].child = kept[i].child.load();
    edges[i].visits = kept[i].visits.load();
  }
  fill_edges(edges.subspan(kept.size()), rest, evaluation, temperature);
  node.edge_list = draft.edge_list.load();
}

}  // namespace ninuki
