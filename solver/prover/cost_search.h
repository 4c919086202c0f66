// A best-first search for a cheap proof, with quiet moves too. As in proof-number search, a
// position costs as much as its cheapest move, and a move as much as all its defences together.
// Each step goes down the cheapest move and the dearest defence, which is the likeliest to refute.
//
// A move is first proved against a pass. That leaves only the defences in its zone, and each of
// those first tries the steps that beat the pass, its siblings, and the same defence elsewhere.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/prover/cost_model.h"
#include "solver/prover/replayer.h"

namespace ninuki {

class CostSearch {
 public:
  // The winner is to move. `hints` are steps that won in positions like this one.
  CostSearch(const Board& board, std::vector<StepId> hints, Strategy& strategy, Replayer& replayer,
             Evaluator& evaluator);

  bool is_done() const { return root_->proof || root_->cost == kUnprovable; }
  void step() { visit(*root_, std::exchange(hints_, {})); }

  std::optional<StepId> proof() const { return root_->proof; }
  // What is left to do after each of the moves that are not refuted, the cheapest first.
  std::vector<CostedMove> moves() const;
  int64_t positions() const { return std::ssize(nodes_); }

 private:
  struct Node;
  struct Defence {
    Point move;
    Node* node;
    bool has_had_hints = false;
  };
  struct Attack {
    enum class Stage : uint8_t { kNew, kAwaitsPass, kListed };

    Point move;
    Stage stage = Stage::kNew;
    float cost = 0;
    StepId hint = kWinAtOnce;  // It failed here, but most of its answers may still do.
    StepId otherwise = kWinAtOnce;
    Node* pass = nullptr;
    float value_cost = 0;
    float others_cost = 0;  // The first cost of the defences that are no fours.
    std::vector<Defence> defences;
  };
  // The winner is to move.
  struct Node {
    float cost = 0;
    float untried_cost = 0;  // Of the cheapest move that is not yet among the attacks.
    bool faces_four = false;
    std::optional<StepId> proof;
    std::vector<Attack> attacks;
  };

  Node& node_here();
  void visit(Node& node, std::span<const StepId> hints);
  void widen(Node& node);
  bool try_hints(Node& node, std::span<const StepId> hints);
  void advance(Attack& attack);
  void probe(Attack& attack);
  void list_defences(Attack& attack);
  void visit_dearest_defence(Attack& attack);
  std::vector<StepId> hints_for(const Attack& attack, const Defence& defence);
  float cost_of(const Attack& attack) const;
  StepId finished_step(const Attack& attack);
  // It leaves out the defences that are still open.
  StepId step_for(const Attack& attack);

  Board board_;
  const Color winner_;
  std::vector<StepId> hints_;
  Strategy& strategy_;
  Replayer& replayer_;
  Evaluator& evaluator_;
  Evaluation evaluation_;
  std::deque<Node> nodes_;
  std::unordered_map<uint64_t, Node*> by_hash_;
  Node* root_;
};

}  // namespace ninuki
