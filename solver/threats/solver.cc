#include "solver/threats/solver.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <memory>
#include <mutex>
#include <thread>

#include "base/files.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "solver/tactics/tactics.h"
#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

constexpr size_t kAttacksTried = 12;
constexpr size_t kDefencesTriedFirst = 10;
constexpr size_t kBytesPerEntry = 128;  // A node or a winning move, with the allocator's overhead.

enum class Verdict : uint8_t { kOpen, kWon, kGivenUp };

struct Candidate {
  Point move;
  float cost;  // A guess at the work that it takes to prove.
};

// What looking at one position shows. No verdict and no moves means that none is left to try.
struct Expansion {
  Verdict verdict = Verdict::kOpen;
  std::vector<Candidate> moves;
  bool has_all_defences = false;
};

// Looks at positions for one thread.
class Expander {
 public:
  explicit Expander(const Network& network) : evaluator_(network.make_evaluator()) {}

  Expansion attacks(Board& board) {
    if (find_vcf(board, kSolverForcingBudget)) return {.verdict = Verdict::kWon};
    const std::optional<PointSet> replies = forced_replies(board);
    const auto ranked = ranked_moves(board);
    const PointSet forcing = forcing_candidates(board);
    Expansion expansion;
    for (size_t i = 0; i < ranked.size(); ++i) {
      const auto [move, surprise] = ranked[i];
      if (replies ? !replies->contains(move) : i >= kAttacksTried && !forcing.contains(move))
        continue;
      const TrialMove trial(board, move);
      if (board.is_over() || !is_threatened(board)) continue;
      expansion.moves.push_back({move, cost_of(board, -1) + (replies ? 0 : surprise)});
    }
    return expansion;
  }

  // Trying all the defences is dear, so it waits until the likely ones have been refuted.
  Expansion defences(Board& board, bool all) {
    if (find_vcf(board, kSolverForcingBudget)) return {.verdict = Verdict::kGivenUp};
    const std::optional<PointSet> replies = forced_replies(board);
    PointSet moves = replies.value_or(all ? board.legal_moves() : forcing_candidates(board));
    if (!replies && !all) {
      const auto ranked = ranked_moves(board);
      for (size_t i = 0; i < std::min(ranked.size(), kDefencesTriedFirst); ++i)
        moves.insert(ranked[i].move);
    }
    Expansion expansion{.has_all_defences = all || replies};
    const Result lost = win_for(opponent(board.to_move()));
    for (const Point move : moves) {
      if (!board.is_legal(move)) continue;
      const TrialMove trial(board, move);
      if (board.is_over() && board.outcome().result != lost) return {.verdict = Verdict::kGivenUp};
      if (board.is_over() || find_vcf(board, kSolverForcingBudget)) continue;
      expansion.moves.push_back({move, cost_of(board, 1)});
    }
    return expansion;
  }

 private:
  // Whether the side to move would lose by force if it could pass.
  static bool is_threatened(Board& board) {
    if (winning_move(board)) return false;
    if (board.grid().any(Mark::kFive, opponent(board.to_move()))) return true;
    board.switch_sides();
    const bool is = find_vcf(board, kSolverForcingBudget).has_value();
    board.switch_sides();
    return is;
  }

  // `sign` turns the value into the attacker's.
  float cost_of(const Board& board, float sign) {
    evaluator_->evaluate_one(board, evaluation_);
    return 1 - 4 * std::log((1.01F + sign * evaluation_.value) / 2.01F);
  }

  // The legal moves near the stones, with how many logits each lies below the best.
  std::vector<Candidate> ranked_moves(const Board& board) {
    evaluator_->evaluate_one(board, evaluation_);
    std::vector<Candidate> ranked;
    for (int i = 0; i < evaluation_.count; ++i) {
      if (board.is_legal(evaluation_.points[i]))
        ranked.push_back({evaluation_.points[i], -evaluation_.logits[i]});
    }
    std::ranges::stable_sort(ranked, {}, &Candidate::cost);
    const float best = ranked.empty() ? 0 : ranked[0].cost;
    for (Candidate& candidate : ranked) candidate.cost -= best;
    return ranked;
  }

  std::unique_ptr<Evaluator> evaluator_;
  Evaluation evaluation_;
};

// Settled nodes leave the tree, so it holds only open questions.
struct ProofNode {
  ProofNode(Candidate candidate, std::atomic<size_t>& census)
      : move(candidate.move), proof_cost(candidate.cost), live_nodes(census) {
    ++live_nodes;
  }
  ProofNode(const ProofNode&) = delete;
  ProofNode& operator=(const ProofNode&) = delete;
  ~ProofNode() { --live_nodes; }

  Point move;  // That led here.
  Verdict verdict = Verdict::kOpen;
  bool was_expanded = false;
  bool has_all_defences = false;
  uint16_t threads_below = 0;
  float proof_cost;
  float disproof_cost = 1;
  std::vector<std::shared_ptr<ProofNode>> children;
  std::atomic<size_t>& live_nodes;
};

// The tree that the threads share. They hold its lock to walk it, but not to look at a position.
class ProofSearch {
 public:
  explicit ProofSearch(const Board& board) : board_(board) {}

  void expand_one(Expander& expander) {
    std::unique_lock lock(mutex_);
    Trail path = most_proving_path();
    ProofNode& leaf = *path.back();
    if (leaf.threads_below > 0 || leaf.verdict != Verdict::kOpen) {
      lock.unlock();
      std::this_thread::yield();
      return;
    }
    for (const auto& node : path) ++node->threads_below;
    const bool is_second_look = leaf.was_expanded;
    lock.unlock();

    Board board = board_;
    std::vector<uint64_t> hashes = {board.hash()};
    for (const auto& node : std::span(path).subspan(1)) {
      board.play(node->move);
      hashes.push_back(board.hash());
    }
    const bool is_attackers = path.size() % 2 == 1;
    const Expansion expansion =
        is_attackers ? expander.attacks(board) : expander.defences(board, is_second_look);

    lock.lock();
    ++nodes_;
    grow(leaf, expansion, board, is_attackers);
    for (size_t depth = path.size(); depth-- > 0;) {
      --path[depth]->threads_below;
      update(*path[depth], depth % 2 == 0, hashes[depth]);
    }
  }

  std::optional<Solution::End> end(const SolverConfig& config, const Limits& limits) const {
    const std::scoped_lock lock(mutex_);
    if (root_->verdict == Verdict::kWon) return Solution::End::kProved;
    if (root_->verdict == Verdict::kGivenUp) return Solution::End::kExhausted;
    if ((live_nodes_ + winning_moves_.size()) * kBytesPerEntry > config.memory_mb * kMegabyte) {
      return Solution::End::kMemory;
    }
    const std::optional<double> seconds = limits.time_budget();
    const bool is_spent = (limits.visits && nodes_ >= *limits.visits) ||
                          limits.stop.stop_requested() ||
                          (seconds && nodes_ > 0 && watch_.seconds() >= *seconds);
    return is_spent ? std::optional(Solution::End::kLimit) : std::nullopt;
  }

  int64_t nodes() const { return nodes_; }
  const WinningMoves& winning_moves() const { return winning_moves_; }

 private:
  using Trail = std::vector<std::shared_ptr<ProofNode>>;

  Trail most_proving_path() const {
    Trail path = {root_};
    while (!path.back()->children.empty()) {
      const bool is_attackers = path.size() % 2 == 1;
      path.push_back(std::ranges::min(path.back()->children, {}, [&](const auto& child) {
        const bool is_taken = child->children.empty() && child->threads_below > 0;
        return std::pair(is_taken, is_attackers ? child->proof_cost : child->disproof_cost);
      }));
    }
    return path;
  }

  void grow(ProofNode& leaf, const Expansion& expansion, Board& board, bool is_attackers) {
    leaf.verdict = expansion.verdict;
    leaf.was_expanded = true;
    leaf.has_all_defences = expansion.has_all_defences;
    for (const Candidate& candidate : expansion.moves) {
      const TrialMove trial(board, candidate.move);
      if (!is_attackers && winning_moves_.contains(board.hash())) continue;
      leaf.children.push_back(std::make_shared<ProofNode>(candidate, live_nodes_));
    }
  }

  void update(ProofNode& node, bool is_attackers, uint64_t hash) {
    if (node.verdict != Verdict::kOpen) return;
    const Verdict decisive = is_attackers ? Verdict::kWon : Verdict::kGivenUp;
    for (const auto& child : node.children) {
      if (child->verdict != decisive) continue;
      if (is_attackers) winning_moves_.try_emplace(hash, child->move);
      node.verdict = decisive;
    }
    std::erase_if(node.children, [&](const auto& child) {
      return node.verdict == decisive || child->verdict != Verdict::kOpen;
    });
    if (node.children.empty() && node.verdict == Verdict::kOpen) {
      if (is_attackers) node.verdict = Verdict::kGivenUp;
      if (node.has_all_defences) node.verdict = Verdict::kWon;
    }
    // The side to move needs one child to go its way, and the other side needs them all.
    float cheapest = node.children.empty() ? 1 : INFINITY;
    float total = node.children.empty() ? 1 : 0;
    for (const auto& child : node.children) {
      cheapest = std::min(cheapest, is_attackers ? child->proof_cost : child->disproof_cost);
      total += is_attackers ? child->disproof_cost : child->proof_cost;
    }
    node.proof_cost = is_attackers ? cheapest : total;
    node.disproof_cost = is_attackers ? total : cheapest;
  }

  const Board board_;
  const Stopwatch watch_;
  std::atomic<size_t> live_nodes_ = 0;
  mutable std::mutex mutex_;  // For all that follows, and the nodes.
  std::shared_ptr<ProofNode> root_ = std::make_shared<ProofNode>(Candidate{{}, 1}, live_nodes_);
  WinningMoves winning_moves_;
  int64_t nodes_ = 0;
};

}  // namespace

Solution solve(const Board& board, const Network& network, const SolverConfig& config,
               const Limits& limits) {
  std::vector<Expander> expanders;
  expanders.reserve(config.threads);
  for (int thread = 0; thread < config.threads; ++thread) expanders.emplace_back(network);
  ProofSearch search(board);
  run_on_threads(config.threads, [&](int thread) {
    if (search.end(config, limits)) return false;
    search.expand_one(expanders[thread]);
    return true;
  });
  Solution solution{.end = search.end(config, limits).value_or(Solution::End::kMemory),
                    .nodes = search.nodes()};
  if (solution.end == Solution::End::kProved)
    solution.win = write_win(board, search.winning_moves());
  return solution;
}

}  // namespace ninuki
