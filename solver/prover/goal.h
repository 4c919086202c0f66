// The planner's tree: the positions at the top of a proof, and how far each has come.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/proof/zone.h"
#include "solver/store/proof_store.h"

namespace ninuki {

struct ProofGoal;

// A move of the winner's, with its defences.
struct Fork {
  Point move;
  Position position;  // After it.
  std::optional<Branch> hint;
  std::shared_ptr<ProofGoal> pass;
  bool is_asked_for = false;  // By the user, so it stays however dear it grows.
  bool is_listed = false;
  std::vector<std::shared_ptr<ProofGoal>> defences;  // The dearest first.
  std::vector<PieceRef> finished;                    // Their proofs, the newest last.
  float cost = 0;
};

struct ProofGoal {
  enum class State : uint8_t { kNeedsJob, kNeedsZone, kRunning, kSplit, kProved, kRefuted };

  Position position;
  Color winner = Color::kBlack;
  std::optional<Point> defence;  // That led here.
  bool wants_zone = false;       // It came of a pass, and no job has yet found the zone.
  bool is_among_finished = false;
  bool waits = false;  // Its defence is a delaying four, and some of the others are open.
  State state = State::kNeedsJob;
  float cost = 0;
  std::optional<PieceRef> hint;
  Attempt attempt;
  std::unique_ptr<Fork> fork;
  PieceRef proof;
  std::optional<Zone> zone;
};

}  // namespace ninuki
