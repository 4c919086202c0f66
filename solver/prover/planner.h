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
#include "solver/store/proof_store.h"

namespace ninuki {

// For one thread at a time.
class Planner {
  struct Goal;

 public:
  struct Ticket {
    ProofJob job;
    std::shared_ptr<Goal> goal;
  };
  struct Outlook {
    std::optional<ProofStore::Won> won;
    bool is_exhausted = false;  // Neither side can win.
    int64_t open = 0;           // Positions known to need a proof.
    double cost = 0;            // Of those, in evaluations.
    std::vector<Point> line;    // Where the work is. Passes are left out.
  };

  // The game must not be over. It first tries the steps that won `like`, or else those of the
  // store's nearest position.
  Planner(ProofStore& store, const Board& board, const Network& network,
          const std::optional<Position>& like);

  // Nothing if all that can be done is under way, or all is done.
  std::optional<Ticket> take();
  void finish(const Ticket& ticket, const JobResult& result);
  // For a job that will not be finished.
  static void give_back(const Ticket& ticket);

  Outlook outlook();

 private:
  // A move of the winner's, with its defences.
  struct Fork {
    Point move;
    Position position;  // After it.
    std::optional<Branch> hint;
    std::shared_ptr<Goal> pass;
    bool is_listed = false;
    std::vector<std::shared_ptr<Goal>> defences;  // The dearest first.
    std::vector<PieceRef> finished;               // Their proofs, the newest last.
    float cost = 0;
  };
  struct Goal {
    enum class State : uint8_t { kNeedsJob, kNeedsZone, kRunning, kSplit, kProved, kRefuted };

    Position position;
    Color winner = Color::kBlack;
    std::optional<Point> defence;  // That led here.
    bool wants_zone = false;       // It came of a pass, and no job has yet found the zone.
    bool is_among_finished = false;
    State state = State::kNeedsJob;
    float cost = 0;
    std::optional<PieceRef> hint;
    Attempt attempt;
    std::unique_ptr<Fork> fork;
    PieceRef proof;
    std::optional<Zone> zone;
  };

  std::shared_ptr<Goal> make_goal(const Board& board, Color winner, std::optional<PieceRef> hint);
  bool look_up(Goal& goal);
  void settle(Goal& goal);
  void settle_fork(Goal& goal);
  void split(Goal& goal);
  void open_fork(Goal& goal, Point move, const Board& after);
  void list_defences(Goal& goal);
  void drop_move(Goal& goal);
  void mark_proved(Goal& goal, PieceRef proof);
  std::optional<Ticket> take_from(const std::shared_ptr<Goal>& goal, const Fork* parent);
  std::optional<PieceRef> sibling_hint(const Goal& goal, const Fork& parent);
  ProofJob job_for(const Goal& goal, const Fork* parent);
  const std::optional<std::string>& steps_of_hint(PieceRef hint);
  std::optional<PieceRef> nearest_win(const Position& position, Color winner);
  const std::shared_ptr<Goal>& settled_root();

  ProofStore& store_;
  std::unique_ptr<Evaluator> evaluator_;
  std::array<std::shared_ptr<Goal>, 2> roots_;  // By winner.
  bool has_changed_ = false;
  std::map<PieceRef, std::optional<std::string>> hint_steps_;
  size_t hint_bytes_ = 0;
};

}  // namespace ninuki
