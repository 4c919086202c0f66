#include "analysis/review/player_report.h"

#include <algorithm>

#include "base/text.h"
#include "core/symmetry.h"
#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

constexpr size_t kNamingMoves = 3;
constexpr int kOpeningMoves = 8;

bool is_threatened(Board board) {
  if (board.grid().any(Mark::kFive, opponent(board.to_move()))) return true;
  board.switch_sides();
  return find_vcf(board, kSolverForcingBudget).has_value();
}

bool is_answered_by_capture(Board board, const AnalyzedMove& move) {
  if (move.line.size() < 2) return false;
  board.play(move.line[0]);
  return board.grid().captures_from(move.line[1], board.to_move()) != 0;
}

MistakeKind kind_of(const Board& board, const AnalyzedMove& played, const AnalyzedMove& better) {
  if (better.proof.is_win()) return MistakeKind::kWinMissed;
  if (played.proof.is_loss() && is_threatened(board)) return MistakeKind::kThreatOverlooked;
  if (is_answered_by_capture(board, played) && !is_answered_by_capture(board, better)) {
    return MistakeKind::kPairHung;
  }
  return board.stones_played() < kOpeningMoves ? MistakeKind::kOpening : MistakeKind::kOther;
}

}  // namespace

std::string to_string(MistakeKind kind) {
  constexpr std::array<const char*, kMistakeKinds> kNames = {"win-missed", "threat-overlooked",
                                                             "pair-hung", "opening", "other"};
  return kNames.at(static_cast<size_t>(kind));
}

void PlayerReport::Score::add(Color color, Result result) {
  ++games;
  wins += static_cast<int>(result == win_for(color));
  draws += static_cast<int>(result == Result::kDraw);
  losses += static_cast<int>(result == win_for(opponent(color)));
}

std::optional<Color> PlayerReport::side_in(const Record& record) const {
  for (const Color color : kColors) {
    if (lower_case(record.players[index_of(color)].name) == lower_case(player)) return color;
  }
  return std::nullopt;
}

void PlayerReport::add(const Record& record, const Game& game, Color color, const Review& review) {
  const Result result = record.result_of(game);
  const size_t number = games.size();
  games.push_back(
      {game, color, result, record.players[index_of(opponent(color))].name, record.where});
  total.add(color, result);
  by_color[index_of(color)].add(color, result);

  Game replay(game.board().rules(), game.start());
  for (size_t index = 0; const ReviewedMove& move : review.moves) {
    const bool is_own = move.before.to_move == color;
    moves += static_cast<int>(is_own);
    if (is_own && move.judgement >= Judgement::kMistake) {
      const AnalyzedMove& better = move.before.moves[0];
      mistakes.push_back(
          {kind_of(replay.board(), move.played, better), number, index, move.played, better});
    }
    replay.play(move.played.move);
    if (++index != std::min(kNamingMoves, review.moves.size())) continue;
    const uint64_t key = canonical_hash(replay.board());
    auto same = std::ranges::find_if(
        openings, [&](const Opening& one) { return one.key == key && one.color == color; });
    if (same == openings.end()) same = openings.insert(same, {key, color, replay.moves(), {}, {}});
    same->score.add(color, result);
    same->games.push_back(number);
  }
  std::ranges::stable_sort(openings, std::greater(),
                           [](const Opening& one) { return one.score.games; });
}

}  // namespace ninuki
