#include "solver/threats/proof_writer.h"

#include <algorithm>
#include <stdexcept>

#include "solver/tactics/tactics.h"

namespace ninuki {
namespace {

using Step = WinProof::Step;

class ProofWriter {
 public:
  ProofWriter(const Board& board, const WinningMoves& moves) : board_(board), moves_(moves) {}

  WrittenWin write() {
    const Board start = board_;
    // Everything else is part of the first step, and so shorter than it and numbered before it.
    const int first = step_here();
    const std::vector<Point> line = longest_line(first);
    return {.proof = {.rules = start.rules(), .position = start.position(), .steps = steps_},
            .line = line};
  }

 private:
  int step_here() {
    const uint64_t hash = board_.hash();
    const auto searched = moves_.find(hash);
    if (searched == moves_.end()) {
      // The rest of a forced win is found within what the whole took; the margin is for its depth.
      const std::optional<VcfWin> win = find_vcf(board_, 100 * kSolverForcingBudget);
      if (!win) throw std::logic_error("the solver lost a win that it had found");
      return step_for(win->move);
    }
    const auto known = step_of_position_.find(hash);
    if (known != step_of_position_.end()) return known->second;
    const int step = step_for(searched->second);
    return step_of_position_[hash] = step;
  }

  int step_for(Point move) {
    Step step{.move = move.index()};
    const TrialMove attack(board_, move);
    if (board_.is_over()) return number_of(step);
    const std::optional<PointSet> replies = forced_replies(board_);
    std::map<int, int> uses;
    for (const Point defence : replies ? *replies : board_.legal_moves()) {
      const TrialMove trial(board_, defence);
      if (!board_.is_over()) ++uses[step.answers[defence.index()] = step_here()];
    }
    if (!replies && !uses.empty()) {
      // Most defences are beside the point, and all meet the same answer.
      const int usual =
          std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
      step.otherwise = usual;
      std::erase_if(step.answers, [&](const auto& answer) { return answer.second == usual; });
    }
    return number_of(step);
  }

  int number_of(const Step& step) {
    const auto [entry, is_new] = numbers_.try_emplace(step, static_cast<int>(steps_.size()));
    if (!is_new) return entry->second;
    int longest = length_of(step.otherwise);
    for (const auto& [defence, next] : step.answers) longest = std::max(longest, length_of(next));
    steps_.push_back(step);
    lengths_.push_back(longest + 1);
    return entry->second;
  }

  int length_of(std::optional<int> step) const { return step ? lengths_[*step] : 0; }

  std::vector<Point> longest_line(std::optional<int> number) {
    std::vector<Point> line;
    const auto play = [&](Point move) {
      line.push_back(move);
      board_.play(move);
    };
    while (number && !board_.is_over()) {
      const Step& step = steps_[*number];
      play(Point::from_index(step.move));
      if (board_.is_over()) return line;
      const auto next_after = [&](Point defence) {
        const auto listed = step.answers.find(defence.index());
        return listed != step.answers.end() ? listed->second : step.otherwise;
      };
      // Of defences that last equally long, one that blocks a threat looks least like giving up.
      const PointSet threats = points_to_block();
      const auto merit = [&](Point defence) {
        return std::pair(length_of(next_after(defence)), threats.contains(defence));
      };
      const PointSet legal = board_.legal_moves();
      Point best = *legal.begin();
      for (const Point defence : legal) best = merit(defence) > merit(best) ? defence : best;
      play(best);
      number = next_after(best);
    }
    if (const auto last = board_.is_over() ? std::nullopt : winning_move(board_)) play(*last);
    return line;
  }

  PointSet points_to_block() const {
    const Color other = opponent(board_.to_move());
    const PointSet fives = board_.grid().points(Mark::kFivePoint, other);
    return fives.empty() ? board_.grid().points(Mark::kCapturePoint, other) : fives;
  }

  Board board_;
  const WinningMoves& moves_;
  std::vector<Step> steps_;
  std::vector<int> lengths_;  // By step: the most steps from it to the end.
  std::map<Step, int> numbers_;
  std::unordered_map<uint64_t, int> step_of_position_;
};

}  // namespace

WrittenWin write_win(const Board& board, const WinningMoves& moves) {
  return ProofWriter(board, moves).write();
}

}  // namespace ninuki
