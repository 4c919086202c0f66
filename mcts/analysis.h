#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "mcts/search.h"

namespace ninuki {

struct AnalyzedMove : MoveReport {
  std::vector<Point> line;  // From this move on; a proved line runs as far as moves are forced.
};

// A search passes over a move that looks bad at first sight, and so says little of how bad it is.
constexpr bool is_guess(const MoveReport& move, int64_t visits_of_search) {
  return !move.proof.is_known() && move.visits < 32 && 20 * move.visits < visits_of_search;
}

// What is known of a position, for its side to move.
struct Analysis {
  Color to_move = Color::kBlack;
  float value = 0;
  Proof proof;
  int64_t visits = 0;
  std::vector<AnalyzedMove> moves;  // The best, and then the others that were searched.
  bool has_filled_memory = false;   // The search stopped early for that.
};

struct AnalysisOptions {
  PointSet left_out;  // With their images. If that is every move, the analysis lists none.
  size_t most_moves = 10;
  // Called now and then while the search runs, on one of its threads.
  std::function<void(const Analysis&)> report;
  double report_seconds = 0.1;
  // If not, moves that are the same under symmetry come apart, and `left_out` holds to the letter:
  // it takes no images with it, and a forced win among it is not reported.
  bool merges_symmetric = true;
};

// A chance for each point, by Point::index. Those of the legal moves add up to 1.
using Policy = std::array<float, kMaxPoints>;
Policy policy_of(const Board& board, const Evaluation& evaluation);
// The same, where a move's representative has the chances of all its images.
Policy merged_policy(const Board& board, const Evaluation& evaluation);

// The search may be running. `board` is its root.
Analysis analysis_of(const Search& search, const Board& board, const Policy& priors,
                     size_t most_moves);

// Plays on from the end of a line for as long as one side wins by forcing moves.
void finish_forced_line(Board board, std::vector<Point>& line);

// From a value to a win rate for the same side: from 0 to 1, where a draw counts half.
constexpr float win_rate(float value) { return (value + 1) / 2; }

}  // namespace ninuki
