// The unit of work that threads and workers take: one position, for about a second.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "mcts/engine.h"
#include "solver/prover/cost_model.h"
#include "solver/prover/replayer.h"

namespace ninuki {

struct ProofJob {
  Position position;               // The winner is to move.
  std::vector<std::string> hints;  // From Strategy::encode, the likeliest first.
  int effort = 0;                  // Each step up gives four times the work.
  bool is_passed = false;          // The position came of a pass.
};

struct JobResult {
  std::optional<std::string> proof;  // From Strategy::encode.
  std::optional<Zone> zone;          // Of the proof, after a pass.
  std::vector<CostedMove> moves;     // Without a proof. None if the position is refuted.
  int64_t positions = 0;
  double cpu_seconds = 0;
};

inline constexpr int kMostEffort = 3;
// The evaluations that a job may take.
float budget_for(int effort);

// For one thread. It remembers what it has proved from job to job, within a bound.
class JobRunner {
 public:
  JobRunner(const Rules& rules, const Network& network, std::stop_token stop);

  // Nothing if it was stopped.
  std::optional<JobResult> run(const ProofJob& job);

 private:
  Analysis analysis_for(const Board& board, int effort);

  const Rules rules_;
  const std::stop_token stop_;
  std::unique_ptr<Evaluator> evaluator_;
  Engine engine_;
  std::optional<Strategy> strategy_;
  std::optional<Replayer> replayer_;
  // Siblings come with the same hints. A false match of checksums would only be a poor hint.
  std::unordered_map<uint64_t, StepId> hint_by_checksum_;
};

// For a result from elsewhere: whether its proof holds. It also works out the zone.
bool check_result(const Rules& rules, const ProofJob& job, JobResult& result);

}  // namespace ninuki
