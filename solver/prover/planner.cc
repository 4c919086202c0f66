#include "solver/prover/planner.h"

#include <algorithm>
#include <ranges>

#include "solver/prover/delaying_four.h"
#include "solver/store/pieces.h"
#include "solver/tactics/tactics.h"

namespace ninuki {
namespace {

constexpr size_t kMostHints = 8;
// A job follows so many steps in a few seconds. A longer hint is followed by splitting.
constexpr size_t kMostHintSteps = 100'000;
constexpr size_t kMostHintBytesKept = 64 * kMegabyte;
// A position gets a longer job, up to this effort, if its proof costs so many times that job.
constexpr int kMostEffortToChoose = 2;
constexpr float kWorthChoosing = 30;
// How much dearer than the cheapest move a neighbour's winning move may look, and be taken. A job
// that could not try so long a hint does not know how much of that move's proof is already there.
constexpr float kFollowFactor = 2;
constexpr float kFollowFactorUntried = 8;
// How much dearer than its estimate, and the next move's, a move may become before it is dropped.
constexpr float kDropFactor = 10;

// It leaves out the defences that are still open.
Branch branch_for(const Fork& fork) {
  Branch branch{.move = fork.move, .otherwise = {}, .answers = {}};
  if (fork.pass) branch.otherwise = fork.pass->proof;
  for (const std::shared_ptr<ProofGoal>& defence : fork.defences) {
    if (defence->state == ProofGoal::State::kProved && defence->proof != branch.otherwise)
      branch.answers[defence->defence.value().index()] = defence->proof;
  }
  return branch;
}

}  // namespace

Planner::Planner(ProofStore& store, const Board& board, const Network& network,
                 const Advice& advice)
    : store_(store), evaluator_(network.make_evaluator()), advised_move_(advice.move) {
  const std::optional<Position>& like = advice.like;
  for (const Color winner : kColors) {
    const auto hint = like ? store.win_in(*like, winner) : nearest_win(board.position(), winner);
    roots_[index_of(winner)] = make_goal(board, winner, hint);
    doubts_[index_of(winner)] = first_cost(board, winner);
  }
  has_base_ = like.has_value();  // Only now, since any proof of the root will do.
}

// Of the won positions that differ only in where the defender's stones are, the one in which they
// are nearest.
std::optional<PieceRef> Planner::nearest_win(const Position& position, Color winner) {
  const int loser = index_of(opponent(winner));
  const auto distance_to = [&](const Position& other) {
    int sum = 0;
    for (const Point stone : position.stones[loser]) {
      int least = 2 * kMaxPoints;
      for (const Point near : other.stones[loser]) {
        const int dx = stone.x() - near.x();
        const int dy = stone.y() - near.y();
        least = std::min(least, dx * dx + dy * dy);
      }
      sum += least;
    }
    return sum;
  };
  std::optional<std::pair<int, Position>> nearest;
  store_.visit_wins(Board(store_.rules(), position).stones_played(),
                    [&](const ProofStore::Won& won) {
                      if (won.winner != winner || won.position.to_move != position.to_move) return;
                      for (int number = 0; number < kSymmetries; ++number) {
                        const Position image = Symmetry(number, store_.rules().size)(won.position);
                        if (image.stones[1 - loser] != position.stones[1 - loser]) continue;
                        if (!nearest || distance_to(image) < nearest->first)
                          nearest.emplace(distance_to(image), image);
                      }
                    });
  return nearest ? store_.win_in(nearest->second, winner) : std::nullopt;
}

float Planner::first_cost(const Board& board, Color winner) {
  Evaluation evaluation;
  evaluator_->evaluate_one(board, evaluation);
  return cost_of_value(board.to_move() == winner ? evaluation.value : -evaluation.value);
}

std::shared_ptr<ProofGoal> Planner::make_goal(const Board& board, Color winner,
                                              std::optional<PieceRef> hint) {
  auto goal = std::make_shared<ProofGoal>();
  goal->position = board.position();
  goal->winner = winner;
  goal->hint = hint;
  goal->cost = first_cost(board, winner);
  if (!look_up(*goal) && board.to_move() != winner) open_fork(*goal, {}, board);
  return goal;
}

// Says whether the store knew more than the goal.
bool Planner::look_up(ProofGoal& goal) {
  const std::optional<PieceRef> proof = store_.win_in(goal.position, goal.winner);
  // The proof of an image shares no steps with the base, and would take far more room.
  if (proof && (proof->symmetry == 0 || !has_base_ || !goal.hint)) {
    mark_proved(goal, *proof);
    return true;
  }
  if (goal.state != ProofGoal::State::kNeedsJob || goal.position.to_move != goal.winner)
    return false;
  const std::optional<Attempt> attempt = store_.attempt_at(goal.position);
  if (!attempt || attempt->effort < goal.attempt.effort) return false;
  goal.attempt = *attempt;
  goal.state = attempt->moves.empty() ? ProofGoal::State::kRefuted : ProofGoal::State::kSplit;
  goal.cost = attempt->moves.empty() ? kUnprovable : attempt->moves.front().second;
  // The dearer a proof, the more its first move is worth thinking about.
  if (goal.state == ProofGoal::State::kSplit && attempt->effort < kMostEffortToChoose &&
      goal.cost > kWorthChoosing * budget_for(attempt->effort + 1) && !goal.hint) {
    ++goal.attempt.effort;
    goal.state = ProofGoal::State::kNeedsJob;
  }
  return true;
}

void Planner::mark_proved(ProofGoal& goal, PieceRef proof) {
  store_.add_win({.position = goal.position, .winner = goal.winner, .piece = proof});
  goal.proof = proof;
  goal.cost = 0;
  goal.fork.reset();
  goal.state = ProofGoal::State::kProved;
  if (!goal.wants_zone) return;
  // One more job finds it. Without a zone, every point of the board would need a job.
  goal.state = ProofGoal::State::kNeedsZone;
  goal.cost = budget_for(0);
}

void Planner::split(ProofGoal& goal) {
  auto& moves = goal.attempt.moves;
  const bool is_root = &goal == roots_[index_of(goal.winner)].get();
  const std::optional<Point> advised = is_root ? std::exchange(advised_move_, {}) : std::nullopt;
  if (advised) {
    const float least = moves.front().second;
    std::erase_if(moves, [&](const auto& one) { return one.first == *advised; });
    moves.emplace(moves.begin(), *advised, least);
  } else if (goal.hint) {
    // The move that won next door is likely to win here in the same way.
    const auto same =
        std::ranges::find(moves, first_move(store_, *goal.hint), &std::pair<Point, float>::first);
    const float factor = steps_of_hint(*goal.hint) ? kFollowFactor : kFollowFactorUntried;
    if (same != moves.end() && same->second <= factor * moves.front().second) {
      std::rotate(moves.begin(), same, same + 1);
    }
  }
  Board board(store_.rules(), goal.position);
  board.play(moves.front().first);
  open_fork(goal, moves.front().first, board);
  goal.fork->is_asked_for = advised.has_value();
}

void Planner::open_fork(ProofGoal& goal, Point move, const Board& after) {
  goal.state = ProofGoal::State::kSplit;
  goal.fork = std::make_unique<Fork>();
  Fork& fork = *goal.fork;
  fork.move = move;
  fork.position = after.position();
  fork.cost = goal.cost;
  if (after.is_over()) {
    fork.cost = kUnprovable;
    return;
  }
  if (goal.hint && first_move(store_, *goal.hint) == move)
    fork.hint = as_branch(store_, *goal.hint);
  if (after.grid().any(Mark::kFive, goal.winner) || after.stones_played() < 2) return;
  Board passed = after;
  passed.switch_sides();
  if (passed.legal_moves().empty()) return;
  fork.pass = make_goal(passed, goal.winner, fork.hint ? fork.hint->otherwise : std::nullopt);
  fork.pass->wants_zone = allows_bulk(after);
  look_up(*fork.pass);
}

void Planner::list_defences(ProofGoal& goal) {
  Fork& fork = *goal.fork;
  fork.is_listed = true;
  Board board(store_.rules(), fork.position);
  const bool is_bulk = fork.pass && allows_bulk(board);
  float others_cost = 0;
  for (const Point move : unanswered_defences(board, is_bulk ? fork.pass->zone : std::nullopt)) {
    if (!board.is_legal(move)) continue;
    const TrialMove trial(board, move);
    if (board.is_over()) {
      if (board.outcome().result != win_for(goal.winner)) fork.cost = kUnprovable;
      continue;
    }
    std::optional<PieceRef> hint;
    if (fork.hint && fork.hint->answers.contains(move.index()))
      hint = fork.hint->answers[move.index()];
    ProofGoal& defence = *fork.defences.emplace_back(make_goal(board, goal.winner, hint));
    defence.defence = move;
    if (forced_replies(board)) {
      defence.waits = !hint && defence.state == ProofGoal::State::kNeedsJob;
    } else {
      others_cost += defence.cost;
    }
  }
  for (const auto& defence : fork.defences) defence->waits &= can_wait(defence->cost, others_cost);
  std::ranges::stable_sort(fork.defences, std::greater(),
                           [](const auto& one) { return one->cost; });
}

// Brings a goal up to date with those below it.
void Planner::settle(ProofGoal& goal) {
  if (!goal.fork) return;
  settle_fork(goal);
  if (!goal.fork) return;
  goal.cost = goal.fork->cost;
  const auto& moves = goal.attempt.moves;
  if (moves.empty()) {  // The defender is to move, so there is nothing else to try.
    if (goal.cost == kUnprovable) goal.state = ProofGoal::State::kRefuted;
  } else if (goal.cost == kUnprovable ||
             (moves.size() > 1 && !goal.fork->is_asked_for &&
              goal.cost > kDropFactor * std::max(moves[0].second, moves[1].second))) {
    drop_move(goal);
  }
}

void Planner::settle_fork(ProofGoal& goal) {
  Fork& fork = *goal.fork;
  if (fork.cost == kUnprovable) return;
  if (fork.pass && !fork.is_listed) {
    settle(*fork.pass);
    if (fork.pass->state == ProofGoal::State::kRefuted) {
      fork.pass.reset();  // Each move may still lose.
    } else if (fork.pass->state != ProofGoal::State::kProved) {
      fork.cost = std::max(fork.cost, fork.pass->cost);
      return;
    }
  }
  if (!fork.is_listed) list_defences(goal);
  if (fork.cost == kUnprovable) return;
  fork.cost = 0;
  bool is_proved = true;
  for (const std::shared_ptr<ProofGoal>& defence : fork.defences) {
    settle(*defence);
    fork.cost += defence->cost;
    is_proved &= defence->state == ProofGoal::State::kProved;
    if (defence->state == ProofGoal::State::kProved &&
        !std::exchange(defence->is_among_finished, true)) {
      std::erase(fork.finished, defence->proof);
      fork.finished.push_back(defence->proof);
    }
  }
  if (!is_proved) return take_up_fours(fork);
  mark_proved(goal, store_.add({.branch = branch_for(fork), .steps = {}}));
}

void Planner::take_up_fours(Fork& fork) {
  const auto is_in_hand = [](const std::shared_ptr<ProofGoal>& defence) {
    return !defence->waits && defence->state != ProofGoal::State::kProved;
  };
  if (std::ranges::any_of(fork.defences, is_in_hand)) return;
  const Branch threat = branch_for(fork);
  for (const std::shared_ptr<ProofGoal>& four : fork.defences) {
    if (!std::exchange(four->waits, false)) continue;
    Board board(store_.rules(), four->position);
    Evaluation evaluation;
    evaluator_->evaluate_one(board, evaluation);
    const PointSet replies = forced_replies(board).value_or(PointSet());
    for (const CostedMove& block : cheapest_moves(board, evaluation, replies, 1)) {
      const Exchange exchange{.four = four->defence.value(), .block = block.move};
      four->hint = after_exchange(store_, threat, exchange);
    }
  }
}

void Planner::drop_move(ProofGoal& goal) {
  auto& moves = goal.attempt.moves;
  moves.front().second = goal.cost;
  if (goal.cost == kUnprovable) moves.erase(moves.begin());
  std::ranges::stable_sort(moves, {}, &std::pair<Point, float>::second);
  goal.fork.reset();
  goal.hint.reset();
  if (moves.empty() && goal.attempt.effort < kMostEffort) {
    // The job names only the moves that it looked at.
    ++goal.attempt.effort;
    goal.state = ProofGoal::State::kNeedsJob;
    goal.cost = budget_for(goal.attempt.effort);
    return;
  }
  store_.set_attempt(goal.position, goal.attempt);
  goal.state = moves.empty() ? ProofGoal::State::kRefuted : ProofGoal::State::kSplit;
  goal.cost = moves.empty() ? kUnprovable : moves.front().second;
}

const std::shared_ptr<ProofGoal>& Planner::settled_root() {
  const auto cheaper = [&]() -> const std::shared_ptr<ProofGoal>& {
    const auto weighted = [&](int side) { return doubts_[side] * roots_[side]->cost; };
    return roots_[weighted(1) < weighted(0) ? 1 : 0];
  };
  for (const ProofGoal* settled = nullptr; settled != cheaper().get();) {
    settled = cheaper().get();
    settle(*cheaper());
  }
  return cheaper();
}

std::optional<Planner::Ticket> Planner::take() {
  do {
    has_changed_ = false;
    if (std::optional<Ticket> ticket = take_from(settled_root(), nullptr)) return ticket;
  } while (has_changed_);
  return std::nullopt;
}

// It stops at the first change that it makes, so that the goals can settle.
std::optional<Planner::Ticket> Planner::take_from(const std::shared_ptr<ProofGoal>& goal,
                                                  const Fork* parent) {
  if (has_changed_) return std::nullopt;
  if (goal->state == ProofGoal::State::kNeedsJob || goal->state == ProofGoal::State::kNeedsZone) {
    has_changed_ = goal->state == ProofGoal::State::kNeedsJob && look_up(*goal);
    if (has_changed_) return std::nullopt;
    Ticket ticket{.job = job_for(*goal, parent), .goal = goal};
    goal->state = ProofGoal::State::kRunning;
    return ticket;
  }
  if (goal->state != ProofGoal::State::kSplit) return std::nullopt;
  if (!goal->fork) {
    has_changed_ = true;
    if (look_up(*goal) || goal->state != ProofGoal::State::kSplit) return std::nullopt;
    if (!goal->hint && parent != nullptr) goal->hint = sibling_hint(*goal, *parent);
    split(*goal);
    return std::nullopt;
  }
  const Fork& fork = *goal->fork;
  if (!fork.is_listed) return take_from(fork.pass, nullptr);
  // Every defence has its job before any is split, since one may refute the move.
  for (const ProofGoal::State state : {ProofGoal::State::kNeedsJob, ProofGoal::State::kSplit}) {
    for (const std::shared_ptr<ProofGoal>& defence : fork.defences) {
      if (defence->state != state || defence->waits) continue;
      if (std::optional<Ticket> ticket = take_from(defence, &fork)) return ticket;
    }
  }
  return std::nullopt;
}

// The proof of a sibling whose first move is cheapest here.
std::optional<PieceRef> Planner::sibling_hint(const ProofGoal& goal, const Fork& parent) {
  std::vector<PieceRef> proofs = parent.finished;
  if (parent.pass) proofs.push_back(parent.pass->proof);
  std::map<int, PieceRef> by_move;
  for (const PieceRef proof : proofs) by_move[first_move(store_, proof).index()] = proof;
  for (const auto& [move, cost] : goal.attempt.moves) {
    if (by_move.contains(move.index())) return by_move[move.index()];
  }
  return std::nullopt;
}

ProofJob Planner::job_for(const ProofGoal& goal, const Fork* parent) {
  ProofJob job{.position = goal.position,
               .hints = {},
               .effort = goal.attempt.effort,
               .is_passed = goal.wants_zone};
  if (goal.state == ProofGoal::State::kNeedsZone) {
    job.hints = {as_steps(store_, goal.proof, SIZE_MAX).value()};
    return job;
  }
  std::vector<PieceRef> hints;
  if (goal.hint) hints.push_back(*goal.hint);
  if (parent != nullptr) {
    if (parent->pass) hints.push_back(parent->pass->proof);
    for (const PieceRef proof : parent->finished | std::views::reverse) {
      if (hints.size() < kMostHints && std::ranges::count(hints, proof) == 0)
        hints.push_back(proof);
    }
  }
  for (const PieceRef hint : hints) {
    if (const auto& steps = steps_of_hint(hint)) job.hints.push_back(*steps);
  }
  return job;
}

// Siblings take the same hints, which are slow to put together.
const std::optional<std::string>& Planner::steps_of_hint(PieceRef hint) {
  if (const auto known = hint_steps_.find(hint); known != hint_steps_.end()) return known->second;
  if (hint_bytes_ > kMostHintBytesKept) {
    hint_steps_.clear();
    hint_bytes_ = 0;
  }
  const auto& steps = hint_steps_[hint] = as_steps(store_, hint, kMostHintSteps);
  hint_bytes_ += sizeof(steps) + (steps ? steps->size() : 0);
  return steps;
}

void Planner::finish(const Ticket& ticket, const JobResult& result) {
  ProofGoal& goal = *ticket.goal;
  store_.add_work(result.positions, result.cpu_seconds);
  seconds_spent_ += result.cpu_seconds;
  if (result.proof) {
    goal.zone = result.zone;
    goal.wants_zone = false;
    return mark_proved(goal, store_.add({.branch = {}, .steps = *result.proof}));
  }
  if (goal.proof != PieceRef()) goal.wants_zone = false;  // It was asked for that alone.
  Attempt attempt{.effort = ticket.job.effort, .moves = {}};
  for (const auto& [move, cost] : result.moves) attempt.moves.emplace_back(move, cost);
  store_.set_attempt(goal.position, attempt);
  goal.state = ProofGoal::State::kNeedsJob;
  look_up(goal);
}

void Planner::give_back(const Ticket& ticket) { ticket.goal->state = ProofGoal::State::kNeedsJob; }

}  // namespace ninuki
