#include "mcts/search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "core/symmetry.h"
#include "mcts/expansion.h"
#include "mcts/forcing_search.h"
#include "mcts/tactics.h"

namespace ninuki {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
// The root is solved once, so it can afford much more than a leaf.
constexpr int kRootSolverFactor = 16;
// A playout adds a chain of forced nodes, and one with edges.
constexpr size_t kMostBytesPerPlayout = kMaxMoves * 2 * sizeof(Node) + kMaxPoints * sizeof(Edge);

// What is proved of a move, for the side that plays it.
Proof proof_of_move(const Node* child) {
  return child == nullptr ? Proof() : child->proof.load(kRelaxed).for_previous_mover();
}

// Gives each move the prior of all its images together.
Evaluation with_images_merged(Evaluation evaluation, const MoveImages& images) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  for (int i = 0; i < evaluation.count; ++i) {
    PointSet same;
    for (const Symmetry& symmetry : images.symmetries())
      same.insert(symmetry(evaluation.points[i]));
    double sum = 0;
    for (const Point image : same) sum += std::exp(double{logits[image.index()]});
    evaluation.logits[i] = static_cast<float>(std::log(sum));
  }
  return evaluation;
}

}  // namespace

Search::Search(const SearchConfig& config, size_t memory_bytes)
    : config_(config),
      tree_(std::make_unique<Tree>(memory_bytes / 2)),
      old_tree_(std::make_unique<Tree>(memory_bytes / 2)) {}

void Search::set_root(const Board& board, const Evaluation& evaluation, const RootMoves& moves) {
  const Node* old_root = root_ != nullptr ? find_old_node(board) : nullptr;
  std::swap(tree_, old_tree_);
  tree_->clear();
  board_ = board;
  root_ = &tree_->node(tree_->add_node());
  open_root(evaluation, moves);
  if (old_root != nullptr) adopt_children(*old_root);
}

void Search::open_root(const Evaluation& evaluation, const RootMoves& wanted) {
  Node& root = *root_;
  root.raw_value = evaluation.value;
  root.value_sum = std::lround(evaluation.value * Node::kValueOne);
  root.visits = 1;
  root.is_open = true;
  std::optional<MoveImages> images;
  if (wanted.merges_images) images.emplace(board_);
  if (const auto win =
          find_short_forced_win(board_, kRootSolverFactor * config_.leaf_solver_moves)) {
    add_only_edge(*tree_, root, images ? images->chief(win->move) : win->move);
    root.proof = Proof::win_in(win->plies);
    return;
  }
  const auto narrowed = [&](PointSet moves) {
    if (images) moves = images->chiefs(moves);
    for (const Point move : wanted.left_out) moves.erase(images ? images->chief(move) : move);
    return moves;
  };
  const std::optional<PointSet> replies = forced_replies(board_);
  PointSet moves = narrowed(replies ? *replies : board_.legal_moves());
  if (moves.empty()) {
    root.proof = Proof::loss_in(2);
    moves = narrowed(last_stand(board_));
    if (moves.empty()) moves = narrowed(board_.legal_moves());
  }
  add_all_edges(*tree_, root, moves, images ? with_images_merged(evaluation, *images) : evaluation,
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
    root_->visits += child->visits;
    root_->value_sum -= child->value_sum;
  }
  if (!root_->proof.load().is_known()) update_proof(*root_);
}

// Null if every edge is proved to lose.
Edge* Search::select(const Node& node) const {
  const std::span<Edge> edges = tree_->edges(node);
  const auto visits = static_cast<float>(node.visits.load(kRelaxed));
  auto weight = static_cast<float>(config_.exploration);
  if (visits > 32)
    weight += static_cast<float>(config_.exploration_growth) * std::log(1 + visits / 500);
  weight *= std::sqrt(std::max(visits, 1.0F));

  Edge* best = nullptr;
  float best_score = -std::numeric_limits<float>::infinity();
  float tried_prior = 0;
  for (Edge& edge : edges) {
    const Node* child = tree_->child(edge);
    const float prior = edge.probability();
    if (child == nullptr) {
      const float guess = (visits > 0 ? node.value() : 0) -
                          static_cast<float>(config_.first_play_reduction) * std::sqrt(tried_prior);
      return guess + weight * prior > best_score ? &edge : best;  // The rest are untried too.
    }
    const Proof proof = child->proof.load(kRelaxed);
    if (proof.is_win()) continue;
    tried_prior += prior;
    // Playouts in flight count as losses, which sends other threads elsewhere.
    const auto waiting = static_cast<float>(child->in_flight.load(kRelaxed));
    const float count = std::max(static_cast<float>(child->visits.load(kRelaxed)) + waiting, 1.0F);
    const float sum = static_cast<float>(child->value_sum.load(kRelaxed)) / Node::kValueOne;
    const float value = proof.is_known() ? -proof.value() : -(sum + waiting) / count;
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
  playout.path.assign(1, root_);
  for (Node* node = root_;;) {
    const Proof proof = node->proof.load(kRelaxed);
    Edge* edge = nullptr;
    if (!proof.is_known()) edge = root_move ? &tree_->edges(*node)[*root_move] : select(*node);
    root_move.reset();
    if (edge == nullptr) {
      // A node whose likely moves all lose is taken for lost, though that proves nothing.
      add_visit(playout, proof.is_known() ? proof.value() : -1);
      return Step::kFinished;
    }

    uint32_t child = edge->child.load(std::memory_order_acquire);
    bool is_new = false;
    if (child == 0) {
      const uint32_t fresh = tree_->add_node();
      is_new = edge->child.compare_exchange_strong(child, fresh, std::memory_order_acq_rel);
      if (is_new) child = fresh;
    }
    node = &tree_->node(child);
    if (!is_new && !node->is_open.load(std::memory_order_acquire)) {
      for (Node* passed : std::span(playout.path).subspan(1))
        passed->in_flight.fetch_sub(1, kRelaxed);
      return Step::kBlocked;
    }
    node->in_flight.fetch_add(1, kRelaxed);
    playout.path.push_back(node);
    playout.board.play(edge->move);
    if (is_new && !settle_without_network(*node, playout)) return Step::kNeedsEvaluation;
  }
}

// Opens a new node if tactics prove it or leave it one move.
bool Search::settle_without_network(Node& node, Playout& playout) {
  Board& board = playout.board;
  std::optional<ForcedWin> win;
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
      node.is_complete = true;
    } else {
      win = find_forced_win(board, playout.replies, config_.leaf_solver_moves);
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
  Node& leaf = *playout.path.back();
  if (playout.replies) {
    add_all_edges(*tree_, leaf, *playout.replies, playout.evaluation,
                  static_cast<float>(config_.policy_temperature));
  } else {
    add_likely_edges(*tree_, leaf, playout.board, playout.evaluation, config_);
  }
  leaf.raw_value = playout.evaluation.value;
  add_visit(playout, leaf.raw_value);
  leaf.is_open.store(true, std::memory_order_release);
}

void Search::add_visit(Playout& playout, float leaf_value) {
  auto value = static_cast<int64_t>(leaf_value * Node::kValueOne);
  bool below_is_proved = false;
  for (size_t depth = playout.path.size(); depth-- > 0; value = -value) {
    Node& node = *playout.path[depth];
    // A leaf that ran out of moves may have had its last ones proved by two threads at once.
    const bool is_spent = depth + 1 == playout.path.size() && leaf_value == -1;
    if ((below_is_proved || is_spent) && !node.proof.load(kRelaxed).is_known()) update_proof(node);
    below_is_proved = node.proof.load(kRelaxed).is_known();
    node.value_sum.fetch_add(value, kRelaxed);
    node.visits.fetch_add(1, kRelaxed);
    if (depth > 0) node.in_flight.fetch_sub(1, kRelaxed);
  }
}

void Search::update_proof(Node& node) const {
  Proof best = Proof::loss_in(0);
  bool all_known = node.is_complete;
  for (const Edge& edge : tree_->edges(node)) {
    const Proof proof = proof_of_move(tree_->child(edge));
    all_known &= proof.is_known();
    if (proof.is_known() && proof.rank() > best.rank()) best = proof;
  }
  if (best.is_win() || all_known) node.proof.store(best, kRelaxed);
}

bool Search::has_room_for(int playouts) const {
  // One more, because a root that is reused gets more edges than its old node had.
  return tree_->bytes_free() >= (playouts + 1) * kMostBytesPerPlayout;
}

MoveReport Search::report(const Edge& edge) const {
  const Node* child = tree_->child(edge);
  MoveReport report{.move = edge.move, .prior = edge.probability(), .proof = proof_of_move(child)};
  if (child != nullptr) report.visits = child->visits.load(kRelaxed);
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
    return std::tuple(move.proof.is_draw() ? 0 : move.proof.rank(), move.visits, move.value);
  };
  const std::span<Edge> edges = tree_->edges(node);
  return static_cast<int>(std::ranges::max_element(edges, {}, merit) - edges.begin());
}

std::vector<Point> Search::line(int root_move) const {
  const Edge* edge = &tree_->edges(*root_)[root_move];
  std::vector<Point> moves = {edge->move};
  for (const Node* node = tree_->child(*edge);
       node != nullptr && node->is_open.load(std::memory_order_acquire) && node->edge_count > 0;
       node = tree_->child(*edge)) {
    edge = &tree_->edges(*node)[best_edge(*node)];
    moves.push_back(edge->move);
  }
  return moves;
}

}  // namespace ninuki
