#include "solver/prover/delaying_four.h"

#include <map>

#include "solver/store/pieces.h"

namespace ninuki {
namespace {

constexpr float kDearestToWait = 2;

// A step that met the same exchange a move later already has its answers for that position.
StepId transposed(Strategy& strategy, StepId id, Exchange exchange) {
  const Strategy::Step& step = strategy[id];
  const StepId later = step.after(exchange.four);
  const Strategy::Step& blocked = strategy[later];
  if (later == kWinAtOnce || later == step.otherwise || blocked.move != exchange.block) return id;
  return strategy.add(step.move, blocked.otherwise,
                      {blocked.answers.begin(), blocked.answers.end()});
}

PieceRef transposed(ProofStore& store, PieceRef ref, Exchange exchange) {
  const Piece piece = store.piece(ref);
  if (!piece.branch) {
    Strategy strategy;
    const StepId step = strategy.decode(piece.steps);
    const StepId other = transposed(strategy, step, exchange);
    return other == step ? ref : store.add({.branch = {}, .steps = strategy.encode(other)});
  }
  const auto later = piece.branch->answers.find(exchange.four.index());
  if (later == piece.branch->answers.end()) return ref;
  std::optional<Branch> blocked = as_branch(store, later->second);
  if (!blocked || blocked->move != exchange.block) return ref;
  blocked->move = piece.branch->move;
  return store.add({.branch = std::move(blocked), .steps = {}});
}

}  // namespace

bool can_wait(float four_cost, float others_cost) {
  return four_cost <= kDearestToWait * others_cost;
}

StepId after_exchange(Strategy& strategy, StepId threat, Exchange exchange) {
  std::vector<Strategy::Answer> answers;
  for (const auto& [defence, next] : strategy[threat].answers) {
    if (defence == exchange.block) continue;
    answers.push_back({.defence = defence, .next = transposed(strategy, next, exchange)});
  }
  const StepId otherwise = transposed(strategy, strategy[threat].otherwise, exchange);
  return strategy.add(exchange.block, otherwise, std::move(answers));
}

PieceRef after_exchange(ProofStore& store, Branch threat, Exchange exchange) {
  threat.move = exchange.block;
  threat.answers.erase(exchange.block.index());
  std::map<PieceRef, PieceRef> done;  // Many defences share a piece, which is slow to decode.
  const auto transpose = [&](PieceRef& ref) {
    if (!done.contains(ref)) done[ref] = transposed(store, ref, exchange);
    ref = done[ref];
  };
  if (threat.otherwise) transpose(*threat.otherwise);
  for (auto& [defence, next] : threat.answers) transpose(next);
  return store.add({.branch = std::move(threat), .steps = {}});
}

}  // namespace ninuki
