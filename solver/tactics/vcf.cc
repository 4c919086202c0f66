#include "solver/tactics/vcf.h"

#include <algorithm>

#include "solver/tactics/tactics.h"

namespace ninuki {
namespace {

constexpr int kLongestWin = 41;

// Depth first. The attacker has no winning move wherever `attack` is called.
class VcfSearch {
 public:
  VcfSearch(Board& board, int budget) : board_(board), budget_(budget) {}

  std::optional<VcfWin> attack(const std::optional<PointSet>& own_replies, int most_plies) {
    if (most_plies < 3) return std::nullopt;
    const PointSet moves = own_replies ? *own_replies : forcing_candidates(board_);
    // A move with no defence is worth finding before any line is followed down.
    std::array<Point, kWidest> forcing;
    std::array<PointSet, kWidest> defences;
    int count = 0;
    for (const Point move : moves) {
      if (budget_ <= 0 || count == kWidest) break;
      if (!board_.is_legal(move)) continue;
      --budget_;
      const TrialMove trial(board_, move);
      if (board_.is_over() || winning_move(board_)) continue;
      std::optional<PointSet> replies = reply_candidates(board_);
      if (!replies) continue;
      if (!drop_until_one_holds(*replies)) return VcfWin{.move = move, .plies = 3};
      forcing[count] = move;
      defences[count++] = *replies;
    }
    for (int i = 0; i < count && budget_ > 0 && most_plies >= 5; ++i) {
      const TrialMove trial(board_, forcing[i]);
      if (const auto plies = longest_defence(defences[i], most_plies - 2)) {
        return VcfWin{.move = forcing[i], .plies = *plies + 2};
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr int kWidest = 16;

  // The rest stay untried, since most lines fail at their first defence.
  bool drop_until_one_holds(PointSet& candidates) {
    for (const Point point : PointSet(candidates)) {
      if (holds_out(board_, point)) return true;
      candidates.erase(point);
    }
    return false;
  }

  // The moves that the win takes after the best defence among these, if all of them lose.
  std::optional<int> longest_defence(const PointSet& candidates, int most_plies) {
    int longest = 0;
    for (const Point reply : candidates) {
      if (!board_.is_legal(reply)) continue;
      const TrialMove trial(board_, reply);
      if (last_move_loses(board_)) continue;
      if (board_.is_over()) return std::nullopt;
      const std::optional<VcfWin> win = attack(forced_replies(board_), most_plies);
      if (!win) return std::nullopt;
      longest = std::max(longest, win->plies);
    }
    return longest;
  }

  Board& board_;
  int budget_;
};

}  // namespace

std::optional<VcfWin> find_vcf(Board& board, const std::optional<PointSet>& replies, int budget) {
  return VcfSearch(board, budget).attack(replies, kLongestWin);
}

std::optional<VcfWin> find_vcf(Board& board, int budget) {
  if (const auto move = winning_move(board)) return VcfWin{.move = *move, .plies = 1};
  return find_vcf(board, forced_replies(board), budget);
}

std::optional<VcfWin> find_short_vcf(Board& board, int budget) {
  std::optional<VcfWin> best = find_vcf(board, budget);
  while (best && best->plies > 3) {
    const auto shorter = VcfSearch(board, budget).attack(forced_replies(board), best->plies - 2);
    if (!shorter) break;
    best = shorter;
  }
  return best;
}

}  // namespace ninuki
