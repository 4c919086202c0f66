// The top of a proof, where one job is not enough. A position that its job could not prove is
// split: the planner takes the job's best move, and makes a goal of the pass and of each defence.
// It works depth first, so that what is open stays small and finished siblings can serve as hints.
// It drops a move whose proof outgrows the estimate for the next.
//
// All that it learns goes into the store, and a new planner finds its way back from there.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/prover/job.h"
#include "solver/prover/outlook.h"

namespace ninuki {

// Where to begin.
struct Advice {
  // A won position whose steps are tried first, in place of those of the store's nearest.
  std::optional<Position> like;
  // A legal move. Unless one job proves the position, it is split on this move until that fails.
  std::optional<Point> move;
};

// For one thread at a time.
class Planner {
 public:
  struct Ticket {
    ProofJob job;
    std::shared_ptr<ProofGoal> goal;
  };

  // The game must not be over.
  Planner(ProofStore& store, const Board& board, const Network& network, const Advice& advice);

  // Nothing if all that can be done is under way, or all is done.
  std::optional<Ticket> take();
  void finish(const Ticket& ticket, const JobResult& result);
  // For a job that will not be finished.
  static void give_back(const Ticket& ticket);

  Outlook outlook() { return outlook_of(*settled_root(), seconds_spent_); }

 private:
  float first_cost(const Board& board, Color winner);
  std::shared_ptr<ProofGoal> make_goal(const Board& board, Color winner,
                                       std::optional<PieceRef> hint);
  bool look_up(ProofGoal& goal);
  void settle(ProofGoal& goal);
  void settle_fork(ProofGoal& goal);
  void split(ProofGoal& goal);
  void open_fork(ProofGoal& goal, Point move, const Board& after);
  void list_defences(ProofGoal& goal);
  void take_up_fours(Fork& fork);
  void drop_move(ProofGoal& goal);
  void mark_proved(ProofGoal& goal, PieceRef proof);
  std::optional<Ticket> take_from(const std::shared_ptr<ProofGoal>& goal, const Fork* parent);
  std::optional<PieceRef> sibling_hint(const ProofGoal& goal, const Fork& parent);
  ProofJob job_for(const ProofGoal& goal, const Fork* parent);
  const std::optional<std::string>& steps_of_hint(PieceRef hint);
  std::optional<PieceRef> nearest_win(const Position& position, Color winner);
  const std::shared_ptr<ProofGoal>& settled_root();

  ProofStore& store_;
  std::unique_ptr<Evaluator> evaluator_;
  std::array<std::shared_ptr<ProofGoal>, 2> roots_;  // By winner.
  // Each root's first cost, which weighs its later ones. The side that is worked on shows its true
  // cost and the other does not, so a long proof would otherwise turn to the hopeless side.
  std::array<double, 2> doubts_{};
  std::optional<Point> advised_move_;  // Until the root is split on it.
  double seconds_spent_ = 0;
  bool has_base_ = false;
  bool has_changed_ = false;
  std::map<PieceRef, std::optional<std::string>> hint_steps_;
  size_t hint_bytes_ = 0;
};

}  // namespace ninuki
