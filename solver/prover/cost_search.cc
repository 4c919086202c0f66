#include "solver/prover/cost_search.h"

#include <algorithm>
#include <stdexcept>

#include "solver/prover/delaying_four.h"
#include "solver/tactics/tactics.h"
#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

constexpr size_t kMovesAtATime = 6;
constexpr int kCounterBudget = 6;

constexpr int kHintsToTry = 3;
// A hint's move is liked within this factor of the cheapest.
constexpr float kLiked = 10;
constexpr float kHintDiscount = 2;
// A step that weighs less is replayed after each defence before the network is asked.
constexpr float kQuickWeight = 15;
// What all defences cost, as a multiple of the pass: once that is proved, and before.
constexpr float kDefencesPerPass = 5;
constexpr float kDefencesPerOpenPass = 50;

}  // namespace

CostSearch::CostSearch(const Board& board, std::vector<StepId> hints, Strategy& strategy,
                       Replayer& replayer, Evaluator& evaluator)
    : board_(board),
      winner_(board.to_move()),
      hints_(std::move(hints)),
      strategy_(strategy),
      replayer_(replayer),
      evaluator_(evaluator),
      root_(&node_here()) {}

std::vector<CostedMove> CostSearch::moves() const {
  std::vector<CostedMove> moves;
  for (const Attack& attack : root_->attacks) {
    if (attack.cost != kUnprovable) moves.push_back({.move = attack.move, .cost = attack.cost});
  }
  std::ranges::sort(moves, {}, &CostedMove::cost);
  return moves;
}

CostSearch::Node& CostSearch::node_here() {
  Node*& known = by_hash_[board_.hash()];
  if (known != nullptr) return *known;
  Node& node = *(known = &nodes_.emplace_back());
  node.proof = replayer_.replay(board_, kWinAtOnce);
  if (node.proof) return node;
  const std::optional<PointSet> replies = forced_replies(board_);
  if (replies ? replies->empty() : board_.legal_moves().empty()) {
    node.cost = kUnprovable;
  } else {
    evaluator_.evaluate_one(board_, evaluation_);
    node.cost = cost_of_value(evaluation_.value);
    node.faces_four = replies.has_value();
  }
  return node;
}

void CostSearch::visit(Node& node, std::span<const StepId> hints) {
  if (node.proof || node.cost == kUnprovable) return;
  if (node.attacks.empty()) widen(node);
  if (try_hints(node, hints)) return;

  Attack& attack = *std::ranges::min_element(node.attacks, {}, &Attack::cost);
  if (attack.cost > node.untried_cost) {
    widen(node);
  } else {
    const TrialMove trial(board_, attack.move);
    advance(attack);
    if (attack.cost == 0) node.proof = finished_step(attack);
  }
  if (node.proof) {
    node.cost = 0;
    node.attacks = std::vector<Attack>();
    replayer_.remember_win(board_, *node.proof);
    return;
  }
  node.cost = node.untried_cost;
  for (const Attack& other : node.attacks) node.cost = std::min(node.cost, other.cost);
}

void CostSearch::widen(Node& node) {
  evaluator_.evaluate_one(board_, evaluation_);
  const std::optional<PointSet> replies = forced_replies(board_);
  PointSet untried = replies ? *replies : board_.legal_moves();
  for (const Attack& attack : node.attacks) untried.erase(attack.move);
  const std::vector<CostedMove> moves =
      cheapest_moves(board_, evaluation_, untried, kMovesAtATime + 1);
  const size_t taken = std::min(moves.size(), kMovesAtATime);
  for (const auto& [move, cost] : std::span(moves).first(taken)) {
    node.attacks.push_back({.move = move, .cost = cost, .defences = {}});
  }
  node.untried_cost = taken < moves.size() ? moves[taken].cost : kUnprovable;
}

// The first hint is tried whatever its move, and the others where the network likes theirs.
bool CostSearch::try_hints(Node& node, std::span<const StepId> hints) {
  int tries = kHintsToTry;
  for (size_t number = 0; number < hints.size() && tries > 0; ++number) {
    const StepId hint = hints[number];
    const auto attack = std::ranges::find(node.attacks, strategy_[hint].move, &Attack::move);
    const bool is_liked = attack != node.attacks.end() && attack->cost <= kLiked * node.cost;
    if (hint == kWinAtOnce || (number > 0 && !is_liked)) continue;
    --tries;
    node.proof = replayer_.replay(board_, hint);
    if (node.proof) {
      node.cost = 0;
      node.attacks = std::vector<Attack>();
      return true;
    }
    if (attack != node.attacks.end() && attack->hint == kWinAtOnce) {
      attack->hint = hint;
      if (attack->stage == Attack::Stage::kNew) attack->cost /= kHintDiscount;
    }
  }
  return false;
}

void CostSearch::advance(Attack& attack) {
  if (attack.stage == Attack::Stage::kNew) {
    if (board_.is_over() || find_vcf(board_, kCounterBudget)) {
      attack.cost = kUnprovable;
      return;
    }
    probe(attack);
  } else if (attack.stage == Attack::Stage::kListed) {
    visit_dearest_defence(attack);
  } else if (attack.pass != nullptr && !attack.pass->proof && attack.pass->cost != kUnprovable) {
    const TrialPass pass(board_);
    const StepId hint =
        attack.pass->attacks.empty() ? strategy_[attack.hint].otherwise : kWinAtOnce;
    visit(*attack.pass, {&hint, 1});
  } else {
    list_defences(attack);
  }
  if (attack.cost != kUnprovable) attack.cost = cost_of(attack);
}

// Enough to tell a threat from a quiet move, and a good move from a bad one.
void CostSearch::probe(Attack& attack) {
  if (forced_replies(board_)) return list_defences(attack);
  attack.stage = Attack::Stage::kAwaitsPass;
  evaluator_.evaluate_one(board_, evaluation_);
  attack.value_cost = cost_of_value(-evaluation_.value);
  const TrialPass pass(board_);
  attack.pass = &node_here();
}

void CostSearch::list_defences(Attack& attack) {
  attack.stage = Attack::Stage::kListed;
  std::optional<Zone> passed;
  if (!board_.grid().any(Mark::kFive, winner_)) {
    const TrialPass pass(board_);
    if (attack.pass != nullptr) attack.otherwise = attack.pass->proof.value_or(kWinAtOnce);
    const auto step = replayer_.replay_passed(board_, attack.otherwise, passed.emplace());
    attack.otherwise = step.value_or(kWinAtOnce);
    if (!step || !allows_bulk(board_)) passed.reset();
  }
  const bool is_quick = strategy_[attack.otherwise].weight < kQuickWeight;
  for (const Point move : unanswered_defences(board_, passed)) {
    if (!board_.is_legal(move)) continue;
    const TrialMove trial(board_, move);
    if (board_.is_over()) {
      if (board_.outcome().result == win_for(winner_)) continue;
      attack.cost = kUnprovable;
      return;
    }
    Node* node = nullptr;
    if (const auto step = is_quick ? replayer_.replay(board_, attack.otherwise) : std::nullopt) {
      if (step == attack.otherwise) continue;
      node = &nodes_.emplace_back(Node{.proof = step, .attacks = {}});
    }
    if (node == nullptr) node = &node_here();
    attack.defences.push_back({.move = move, .node = node});
    if (!node->faces_four) attack.others_cost += node->cost;
  }
}

void CostSearch::visit_dearest_defence(Attack& attack) {
  const auto dearest = std::ranges::max_element(attack.defences, {}, [&](const Defence& defence) {
    const Node& node = *defence.node;
    const bool waits = node.faces_four && can_wait(node.cost, attack.others_cost);
    return std::pair(!node.proof && !waits, node.cost);
  });
  if (dearest == attack.defences.end()) return;
  const TrialMove trial(board_, dearest->move);
  const bool is_new = !std::exchange(dearest->has_had_hints, true);
  visit(*dearest->node, is_new ? hints_for(attack, *dearest) : std::vector<StepId>());
  if (const std::optional<StepId> proof = dearest->node->proof) {
    replayer_.remember_killer(board_, attack.move, dearest->move, *proof);
  }
}

// The defence is on the board.
std::vector<StepId> CostSearch::hints_for(const Attack& attack, const Defence& defence) {
  Node& node = *defence.node;
  if (node.proof || node.cost == kUnprovable) return {};
  std::vector<StepId> hints;
  for (const Defence& sibling : attack.defences) {
    if (const std::optional<StepId> proof = sibling.node->proof) hints.push_back(*proof);
  }
  std::ranges::sort(hints, {},
                    [&](StepId step) { return std::pair(strategy_[step].weight, step); });
  hints.erase(std::ranges::unique(hints).begin(), hints.end());
  const auto put_first = [&](StepId step) {
    std::erase(hints, step);
    hints.insert(hints.begin(), step);
  };
  for (const StepId killer : replayer_.killers(board_, attack.move, defence.move)) {
    if (killer != kWinAtOnce) put_first(killer);
  }
  if (node.faces_four) {
    if (node.attacks.empty()) widen(node);
    const Point block = std::ranges::min_element(node.attacks, {}, &Attack::cost)->move;
    put_first(after_exchange(strategy_, step_for(attack), {.four = defence.move, .block = block}));
  }
  const StepId inherited = strategy_[attack.hint].after(defence.move);
  if (inherited != strategy_[attack.hint].otherwise) {
    put_first(inherited);
  } else if (!node.faces_four) {
    put_first(attack.otherwise);
  }
  return hints;
}

float CostSearch::cost_of(const Attack& attack) const {
  if (attack.stage == Attack::Stage::kAwaitsPass) {
    const Node& pass = *attack.pass;
    // Where passing would save the defender, each move may still lose.
    if (pass.cost == kUnprovable) return kDefencesPerPass * attack.value_cost;
    return attack.value_cost + (pass.proof ? kDefencesPerPass * strategy_[*pass.proof].weight
                                           : kDefencesPerOpenPass * pass.cost);
  }
  float sum = 0;
  for (const Defence& defence : attack.defences) sum += defence.node->cost;
  return sum;
}

StepId CostSearch::finished_step(const Attack& attack) {
  if (std::ranges::any_of(attack.defences, [](const Defence& one) { return !one.node->proof; })) {
    throw std::logic_error("a move that costs nothing has an open defence");
  }
  return step_for(attack);
}

StepId CostSearch::step_for(const Attack& attack) {
  std::vector<Strategy::Answer> answers;
  for (const Defence& defence : attack.defences) {
    const StepId next = defence.node->proof.value_or(attack.otherwise);
    if (next != attack.otherwise) answers.push_back({.defence = defence.move, .next = next});
  }
  return strategy_.add(attack.move, attack.otherwise, std::move(answers));
}

}  // namespace ninuki
