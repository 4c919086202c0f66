#include "solver/store/pieces.h"

#include <functional>

#include "base/output_file.h"

namespace ninuki {
namespace {

// Following a step of this weight takes about a second.
constexpr float kHeaviestPiece = 1e5;

class Assembler {
 public:
  // Once the strategy has over `most_steps`, it gives up and what it returns means nothing.
  Assembler(ProofStore& store, Strategy& strategy, size_t most_steps = SIZE_MAX)
      : store_(store), strategy_(strategy), most_steps_(most_steps) {}

  StepId step_of(PieceRef ref) {
    if (strategy_.size() > most_steps_) return kWinAtOnce;
    if (const auto known = steps_.find(ref); known != steps_.end()) return known->second;
    const Piece piece = store_.piece(ref);
    if (!piece.branch) return steps_[ref] = strategy_.decode(piece.steps);
    const auto& [move, otherwise, listed] = *piece.branch;
    const StepId usual = otherwise ? step_of(*otherwise) : kWinAtOnce;
    std::vector<Strategy::Answer> answers;
    for (const auto& [defence, next] : listed) {
      const StepId step = step_of(next);
      if (step != usual) answers.push_back({.defence = Point::from_index(defence), .next = step});
    }
    return steps_[ref] = strategy_.add(move, usual, std::move(answers));
  }

 private:
  ProofStore& store_;
  Strategy& strategy_;
  const size_t most_steps_;
  std::map<PieceRef, StepId> steps_;
};

Branch branch_of(const Strategy::Step& step, const std::function<PieceRef(StepId)>& piece_of) {
  Branch branch{.move = step.move, .otherwise = piece_of(step.otherwise), .answers = {}};
  for (const auto& [defence, next] : step.answers) branch.answers[defence.index()] = piece_of(next);
  return branch;
}

class Cutter {
 public:
  Cutter(ProofStore& store, const PositionProof& proof)
      : store_(store), proof_(proof), board_(proof.board()) {}

  // Also names the position as won, and so those that the listed defences lead to.
  PieceRef cut(StepId id) {
    const Strategy::Step& step = proof_.strategy[id];
    const bool attacks = board_.to_move() == proof_.winner;
    const PieceRef piece = piece_of(id, !attacks);
    if (store_.win_in(board_.position(), proof_.winner)) return piece;
    store_.add_win({.position = board_.position(), .winner = proof_.winner, .piece = piece});
    if (step.weight <= kHeaviestPiece || (attacks && !board_.is_legal(step.move))) return piece;
    std::optional<TrialMove> attack;
    if (attacks) attack.emplace(board_, step.move);
    for (const auto& [defence, next] : step.answers) {
      if (!board_.is_legal(defence)) continue;
      const TrialMove trial(board_, defence);
      if (!board_.is_over()) cut(next);
    }
    return piece;
  }

 private:
  PieceRef piece_of(StepId id, bool must_branch = false) {
    if (const auto known = pieces_.find(id); known != pieces_.end()) return known->second;
    const Strategy::Step& step = proof_.strategy[id];
    if (step.weight <= kHeaviestPiece && !must_branch) {
      return pieces_[id] = store_.add({.branch = {}, .steps = proof_.strategy.encode(id)});
    }
    Branch branch = branch_of(step, [this](StepId next) { return piece_of(next); });
    return pieces_[id] = store_.add({.branch = std::move(branch), .steps = {}});
  }

  ProofStore& store_;
  const PositionProof& proof_;
  Board board_;
  std::unordered_map<StepId, PieceRef> pieces_;
};

class StoreCopier {
 public:
  StoreCopier(ProofStore& from, ProofStore& to) : from_(from), to_(to) {}

  PieceRef copy(PieceRef ref) {
    if (!ids_.contains(ref.id)) {
      Piece piece = from_.piece({.id = ref.id});
      if (auto& branch = piece.branch) {
        if (branch->otherwise) branch->otherwise = copy(*branch->otherwise);
        for (auto& [defence, next] : branch->answers) next = copy(next);
      }
      ids_[ref.id] = to_.add(piece).id;
    }
    return {.id = ids_[ref.id], .symmetry = ref.symmetry};
  }

 private:
  ProofStore& from_;
  ProofStore& to_;
  std::unordered_map<int64_t, int64_t> ids_;
};

void check_same_rules(const ProofStore& store, const Rules& rules, const Path& source) {
  if (rules == store.rules()) return;
  throw UserError("{}: it is for {}, and says nothing of {}", source.string(), rules.to_string(),
                  store.rules().to_string());
}

}  // namespace

PositionProof assemble_proof(ProofStore& store, const ProofStore::Won& won, PositionProof base) {
  PositionProof proof = std::move(base);
  proof.rules = store.rules();
  proof.position = won.position;
  proof.winner = won.winner;
  proof.first = Assembler(store, proof.strategy).step_of(won.piece);
  return proof;
}

std::optional<std::string> as_steps(ProofStore& store, PieceRef ref, size_t most_steps) {
  if (Piece piece = store.piece(ref); !piece.branch) return std::move(piece.steps);
  Strategy strategy;
  const StepId first = Assembler(store, strategy, most_steps).step_of(ref);
  if (strategy.size() > most_steps) return std::nullopt;
  return strategy.encode(first);
}

std::optional<Branch> as_branch(ProofStore& store, PieceRef ref) {
  Piece piece = store.piece(ref);
  if (piece.branch) return std::move(piece.branch);
  Strategy strategy;
  const StepId first = strategy.decode(piece.steps);
  if (first == kWinAtOnce) return std::nullopt;
  return branch_of(strategy[first], [&](StepId step) {
    return store.add({.branch = {}, .steps = strategy.encode(step)});
  });
}

Point first_move(ProofStore& store, PieceRef ref) {
  const Piece piece = store.piece(ref);
  if (piece.branch) return piece.branch->move;
  Strategy strategy;
  return strategy[strategy.decode(piece.steps)].move;
}

void import_wins(ProofStore& store, const PositionProof& proof, const Path& its_file) {
  check_same_rules(store, proof.rules, its_file);
  if (!store.win_in(proof.position, proof.winner)) Cutter(store, proof).cut(proof.first);
  store.save();
}

void import_wins(ProofStore& store, const Path& proof_or_store) {
  if (kind_of_file(proof_or_store) != FileKind::kStore) {
    return import_wins(store, PositionProof::load(proof_or_store), proof_or_store);
  }
  ProofStore other(proof_or_store);
  check_same_rules(store, other.rules(), proof_or_store);
  StoreCopier copier(other, store);
  other.visit_wins(kMaxMoves, [&](ProofStore::Won won) {
    won.piece = copier.copy(won.piece);
    store.add_win(won);
  });
  store.save();
}

}  // namespace ninuki
