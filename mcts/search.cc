#include "mcts/search.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <ranges>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "core/symmetry.h"
#include "mcts/expansion.h"
#include "mcts/relaxed.h"
#include "solver/tactics/tactics.h"
#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

// The root is solved once, so it can afford much more than a leaf.
constexpr int kRootSolverFactor = 16;
// A playout adds a chain of forced nodes, and one with edges.
constexpr size_t kMostBytesPerPlayout =
    kMaxMoves * (sizeof(Node) + 2 * Tree::kUnit) + kMaxPoints * sizeof(Edge);
// The standard deviation of the values below a typical node, and the visits that it counts for.
constexpr float kUsualSpread = 0.3F;
constexpr float kUsualSpreadVisits = 2;
// The priors of a node's likely moves sum to 1, but for rounding.
constexpr float kAllLikelyMoves = 0.995F;

// What is proved of a move, for the side that plays it.
Proof proof_of_move(const Node* child) {
  return child == nullptr ? Proof() : child->proof.load(kRelaxed).for_previous_mover();
}

// PUCT's weight on a move's prior.
float exploration_at(const Node& node, const SearchConfig& config) {
  const float visits = std::max(static_cast<float>(node.visits.load(kRelaxed)), 1.0F);
  auto weight = static_cast<float>(config.exploration);
  if (visits > 32)
    weight += static_cast<float>(config.exploration_growth) * std::log(1 + visits / 500);
  if (config.scales_by_spread) {
    const float mean = node.mean.load(kRelaxed);
    const float variance = std::max(node.mean_square.load(kRelaxed) - mean * mean, 0.0F);
    const float ratio = std::lerp(variance / (kUsualSpread * kUsualSpread), 1.0F,
                                  kUsualSpreadVisits / (visits - 1 + kUsualSpreadVisits));
    weight *= std::sqrt(std::sqrt(ratio));
  }
  return weight * std::sqrt(visits);
}

// Gives each move the prior of all its images together.
Evaluation with_symmetric_moves_merged(Evaluation evaluation, const SymmetricMoves& symmetric) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  for (int i = 0; i < evaluation.count; ++i) {
    PointSet same;
    for (const Symmetry& symmetry : symmetric.symmetries())
      same.insert(symmetry(evaluation.points[i]));
    double sum = 0;
    for (const Point image : same) sum += std::exp(double{logits[image.index()]});
    evaluation.logits[i] = static_cast<float>(std::log(sum));
  }
  return evaluation;
}

}  // namespace

// A root that is reused gets more edges than its old node had, which takes one playout's room.
Search::Search(const SearchConfig& config, size_t memory_bytes, int spare_playouts)
    : config_(config),
      tree_bytes_(memory_bytes / 2),
      tree_(std::make_unique<Tree>(tree_bytes_ + (spare_playouts + 1) * kMostBytesPerPlayout)),
      old_tree_(std::make_unique<Tree>(tree_->bytes_free() + tree_->bytes_used())) {}

void Search::set_root(const Board& board, const Evaluation& evaluation, const RootMoves& moves) {
  const Node* old_root = root_ != nullptr ? find_old_node(board) : nullptr;
  std::swap(tree_, old_tree_);
  tree_->clear();
  board_ = board;
  root_ = &tree_->node(tree_->add_node());
  choice_weight_ = moves.choice_weight;
  tries_all_from_ = moves.tries_all_from;
  open_root(evaluation, moves);
  if (old_root != nullptr) adopt_children(*old_root);
  recompute(*root_);
  if (!is_full() || old_root == nullptr) return;
  forget();  // What it kept leaves no room to search.
  set_root(board, evaluation, moves);
}

void Search::open_root(const Evaluation& evaluation, const RootMoves& wanted) {
  Node& root = *root_;
  root.raw_value = evaluation.value;
  root.visits = 1;
  root.is_open = true;
  std::optional<SymmetricMoves> symmetric;
  if (wanted.merges_symmetric) symmetric.emplace(board_);
  const auto win = find_short_vcf(board_, kRootSolverFactor * config_.leaf_solver_moves);
  if (win && (symmetric || !wanted.left_out.contains(win->move))) {
    add_only_edge(*tree_, root, symmetric ? symmetric->representative(win->move) : win->move);
    root.proof = Proof::win_in(win->plies);
    return;
  }
  const auto narrowed = [&](PointSet moves) {
    if (symmetric) moves = symmetric->representatives(moves);
    for (const Point move : wanted.left_out)
      moves.erase(symmetric ? symmetric->representative(move) : move);
    return moves;
  };
  const std::optional<PointSet> replies = win ? std::nullopt : forced_replies(board_);
  PointSet moves = narrowed(replies ? *replies : board_.legal_moves());
  if (moves.empty()) {
    root.proof = Proof::loss_in(2);
    moves = narrowed(last_stand(board_));
    if (moves.empty()) moves = narrowed(board_.legal_moves());
  }
  add_all_edges(*tree_, root, moves,
                symmetric ? with_symmetric_moves_merged(evaluation, *symmetric) : evaluation,
                wanted.temperature);
}

const Node* Search::find_old_node(const Board& board) const {
  if (board.rules() != board_.rules()) return nullptr;
  const uint64_t wanted = board.hash();
  const int depth = board.stones_played() - board_.stones_played();
  Board walker = board_;
  const auto find = [&](const auto& self, const Node& node, int plies) -> const Node* {
    if (plies == 0) return walker.hash() == wanted ? &node : nullptr;
    for (const Edge& edge : tree_->edges(node)) {
      const Node* child = tree_->child(edge);
      if (child == nullptr) continue;
      const TrialMove trial(walker, edge.move);
      if (const Node* found = self(self, *child, plies - 1)) return found;
    }
    return nullptr;
  };
  return depth < 0 || depth > 2 ? nullptr : find(find, *root_, depth);
}

void Search::adopt_children(const Node& old_root) {
  const std::span<Edge> edges = tree_->edges(*root_);
  auto next = edges.begin();
  for (const Edge& old_edge : old_tree_->edges(old_root)) {
    const Node* child = old_tree_->child(old_edge);
    const auto found = std::ranges::find(next, edges.end(), old_edge.move, &Edge::move);
    if (child == nullptr || found == edges.end()) continue;
    const auto edge = next++;  // Tried edges must come first.
    std::swap(edge->move, found->move);
    std::swap(edge->prior, found->prior);
    edge->child = tree_->copy_subtree(*old_tree_, *child);
    edge->visits = old_edge.visits.load();
    root_->visits += edge->visits;
  }
}

// Null if every edge is proved to lose.
Edge* Search::select(const Node& node) const {
  const float weight = exploration_at(node, config_);
  Edge* best = nullptr;
  float best_score = -std::numeric_limits<float>::infinity();
  float tried_prior = 0;
  for (Edge& edge : tree_->edges(node)) {
    const Node* child = tree_->child(edge);
    const float prior = edge.probability();
    if (child == nullptr) {
      if (&node == root_ && node.visits.load(kRelaxed) >= tries_all_from_) return &edge;
      const float reduction =
          static_cast<float>(config_.first_play_reduction) * std::sqrt(tried_prior);
      const float guess = std::max(node.value() - reduction, -1.0F);
      return guess + weight * prior > best_score ? &edge : best;  // The rest are untried too.
    }
    const Proof proof = child->proof.load(kRelaxed);
    if (proof.is_win()) continue;
    tried_prior += prior;
    // Playouts in flight count as losses, which sends other threads elsewhere.
    const auto waiting = static_cast<float>(child->in_flight.load(kRelaxed));
    const float visits = std::max(static_cast<float>(edge.visits.load(kRelaxed)), 1 - waiting);
    const float count = visits + waiting;
    const float value = proof.is_known() ? -proof.value()
                                         : -(child->mean.load(kRelaxed) * visits + waiting) / count;
    const float score = value + weight * prior / (1 + count);
    if (score > best_score) {
      best_score = score;
      best = &edge;
    }
  }
  return best;
}

Search::Step Search::gather(Playout& playout, std::optional<int> root_move) {
  playout.board = board_;
  playout.path.clear();
  for (Node* node = root_;;) {
    Edge* edge = nullptr;
    if (!node->proof.load(kRelaxed).is_known()) {
      edge = root_move ? &tree_->edges(*node)[*root_move] : select(*node);
      // The logits of the moves that it left out were not kept, so the network runs again.
      playout.widens = edge == nullptr && !node->edge_list.load(kRelaxed).is_complete;
      if (playout.widens) return Step::kNeedsEvaluation;
    }
    root_move.reset();
    if (edge == nullptr) break;

    playout.board.play(edge->move);
    const auto [child, is_new] = follow(*edge, playout.board);
    node = &tree_->node(child);
    if (!is_new && !node->is_open.load(std::memory_order_acquire)) {
      for (const Edge* passed : playout.path)
        tree_->tried_child(*passed).in_flight.fetch_sub(1, kRelaxed);
      return Step::kBlocked;
    }
    node->in_flight.fetch_add(1, kRelaxed);
    playout.path.push_back(edge);
    if (is_new && !settle_without_network(*node, playout)) return Step::kNeedsEvaluation;
    // What another order of moves has found out is news enough for a first visit.
    if (edge->visits.load(kRelaxed) == 0 && node->visits.load(kRelaxed) > 0) {
      add_visit(playout, /*counts_at_end=*/false);
      return Step::kFinished;
    }
  }
  add_visit(playout, /*counts_at_end=*/true);
  return Step::kFinished;
}

// `board` is after the edge's move.
Tree::Found Search::follow(Edge& edge, const Board& board) {
  uint32_t child = edge.child.load(std::memory_order_acquire);
  if (child != 0) return {.id = child, .is_new = false};
  // Whether a five has won depends on when it was made, so a finished game is never shared.
  const bool is_shared = config_.transpositions && !board.is_over();
  const Tree::Found found = tree_->find_or_add(is_shared ? board.hash() : 0);
  edge.child.compare_exchange_strong(child, found.id, std::memory_order_acq_rel);
  // Another thread may have come first, with the same node or with one of its own.
  return child == 0 || child == found.id ? found : Tree::Found{.id = child, .is_new = false};
}

// Opens a new node if tactics prove it or leave it one move.
bool Search::settle_without_network(Node& node, Playout& playout) {
  Board& board = playout.board;
  std::optional<VcfWin> win;
  if (board.is_over()) {
    node.proof.store(Proof::of_finished_game(board), kRelaxed);
  } else if (const std::optional<Point> move = winning_move(board)) {
    win = {.move = *move, .plies = 1};
  } else {
    playout.replies = forced_replies(board);
    const int replies = playout.replies ? playout.replies->size() : kMaxPoints;
    if (replies == 0) {
      node.proof.store(Proof::loss_in(2), kRelaxed);
    } else if (playout.replies && replies == 1) {
      add_only_edge(*tree_, node, *playout.replies->begin());
    } else {
      win = find_vcf(board, playout.replies, config_.leaf_solver_moves);
      if (!win) return false;
    }
  }
  if (win) {
    add_only_edge(*tree_, node, win->move);
    node.proof.store(Proof::win_in(win->plies), kRelaxed);
  }
  node.is_open.store(true, std::memory_order_release);
  return true;
}

void Search::back_up(Playout& playout) {
  Node& leaf = tree_->tried_child(*playout.path.back());
  const auto temperature = static_cast<float>(config_.policy_temperature);
  if (playout.widens) {
    widen(*tree_, leaf, playout.board, playout.evaluation, temperature);
    add_visit(playout, /*counts_at_end=*/true);
    return;
  }
  if (playout.replies) {
    add_all_edges(*tree_, leaf, *playout.replies, playout.evaluation, temperature);
  } else {
    add_likely_edges(*tree_, leaf, playout.board, playout.evaluation, config_);
  }
  leaf.raw_value = playout.evaluation.value;
  add_visit(playout, /*counts_at_end=*/true);
  leaf.is_open.store(true, std::memory_order_release);
}

void Search::add_visit(const Playout& playout, bool counts_at_end) {
  assert(playout.board.is_consistent());
  bool counts = counts_at_end;
  for (Edge* edge : std::views::reverse(playout.path)) {
    Node& node = tree_->tried_child(*edge);
    if (std::exchange(counts, true)) {
      recompute(node);
      node.visits.fetch_add(1, kRelaxed);
    }
    edge->visits.fetch_add(1, kRelaxed);
    node.in_flight.fetch_sub(1, kRelaxed);
  }
  recompute(*root_);
  root_->visits.fetch_add(1, kRelaxed);
}

// Works a node's value and proof out afresh, since its children may have changed by way of other
// parents. If two threads do so at once, what is missed is made up at the next visit.
void Search::recompute(Node& node) const {
  if (node.proof.load(kRelaxed).is_known()) return;
  float weight = node.raw_value ? 1 : 0;
  float sum = node.raw_value.value_or(0);
  float square_sum = sum * sum;
  Proof best = Proof::loss_in(0);
  bool all_known = true;
  bool has_hope = false;
  float lost_prior = 0;
  const EdgeList list = node.edge_list.load(std::memory_order_acquire);
  for (const Edge& edge : tree_->edges(list)) {
    const Node* child = tree_->child(edge);
    const Proof proof = proof_of_move(child);
    all_known &= proof.is_known();
    if (child == nullptr && &node != root_) break;  // Only the root's are tried out of order.
    if (child == nullptr) continue;
    const auto visits = static_cast<float>(edge.visits.load(kRelaxed));
    weight += visits;
    has_hope |= !proof.is_loss();
    if (proof.is_loss()) lost_prior += edge.probability();
    if (proof.is_known()) {
      if (proof.rank() > best.rank()) best = proof;
      sum += visits * proof.value();
      square_sum += visits * std::abs(proof.value());
    } else {
      sum -= visits * child->mean.load(kRelaxed);
      square_sum += visits * child->mean_square.load(kRelaxed);
    }
  }
  if (best.is_win() || (all_known && list.is_complete)) node.proof.store(best, kRelaxed);
  if (weight == 0) return;
  // A node whose likely moves all lose is taken for lost, until an unlikely one holds.
  const bool is_spent = !has_hope && lost_prior >= kAllLikelyMoves;
  node.mean.store(is_spent ? -1 : sum / weight, kRelaxed);
  node.mean_square.store(is_spent ? 1 : square_sum / weight, kRelaxed);
}

bool Search::is_consistent() const {
  std::unordered_set<const Node*> seen;
  Board board = board_;
  const auto holds = [&](const auto& self, const Node& node) -> bool {
    if (node.key != 0 && node.key != board.hash()) return false;
    if (!seen.insert(&node).second) return true;
    if (!node.is_open || node.in_flight != 0 || !(std::abs(node.value()) <= 1.001F)) return false;
    return std::ranges::all_of(tree_->edges(node), [&](const Edge& edge) {
      const Node* child = tree_->child(edge);
      if (!board.is_legal(edge.move)) return false;
      if (child == nullptr) return edge.visits == 0;
      const TrialMove trial(board, edge.move);
      return self(self, *child);
    });
  };
  return holds(holds, *root_);
}

MoveReport Search::report(const Edge& edge) const {
  const Node* child = tree_->child(edge);
  MoveReport report{.move = edge.move, .prior = edge.probability(), .proof = proof_of_move(child)};
  if (child != nullptr) report.visits = edge.visits.load(kRelaxed);
  if (report.visits > 0) report.value = -child->value();
  return report;
}

MoveReport Search::report(int root_move) const {
  MoveReport move = report(tree_->edges(*root_)[root_move]);
  // The solver's win has the only edge, and a hopeless root was never searched.
  const Proof proof = root_->proof.load(kRelaxed);
  if (!move.proof.is_known() && (proof.is_loss() || (proof.is_win() && move_count() == 1))) {
    move.proof = proof;
    move.value = proof.value();
  }
  return move;
}

int Search::best_edge(const Node& node) const {
  const auto merit = [this](const Edge& edge) {
    const MoveReport move = report(edge);
    const double standing = move.visits == 0
                                ? -std::numeric_limits<double>::infinity()
                                : std::log(move.visits) + double{choice_weight_} * move.value;
    return std::tuple(move.proof.is_draw() ? 0 : move.proof.rank(), standing, move.value);
  };
  const std::span<Edge> edges = tree_->edges(node);
  return static_cast<int>(std::ranges::max_element(edges, {}, merit) - edges.begin());
}

std::vector<Point> Search::line(int root_move) const {
  const Edge* edge = &tree_->edges(*root_)[root_move];
  std::vector<Point> moves = {edge->move};
  for (const Node* node = tree_->child(*edge);
       node != nullptr && node->is_open.load(std::memory_order_acquire) &&
       !tree_->edges(*node).empty();
       node = tree_->child(*edge)) {
    edge = &tree_->edges(*node)[best_edge(*node)];
    moves.push_back(edge->move);
  }
  return moves;
}

}  // namespace ninuki
