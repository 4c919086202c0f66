#include "analysis/review/review.h"

#include <algorithm>
#include <regex>

#include "analysis/review/chosen_moves.h"
#include "analysis/review/known_results.h"
#include "analysis/wording/wording.h"
#include "base/format.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/symmetry.h"

namespace ninuki {
namespace {

// In value. Win rates are near 0 or 100% in most games, and would hide the slips that cost people.
constexpr float kInaccuracy = 0.12F;
constexpr float kMistake = 0.24F;
constexpr float kBlunder = 0.5F;
constexpr size_t kLongestVariation = 9;

Judgement judgement_for(float loss) {
  if (loss >= kBlunder) return Judgement::kBlunder;
  if (loss >= kMistake) return Judgement::kMistake;
  return loss >= kInaccuracy ? Judgement::kInaccuracy : Judgement::kNone;
}

ReviewedMove review_move(Engine& engine, const Game& game, Point move, const Analysis& after,
                         const Limits& limits, const ProofGuide& proofs) {
  const Board& board = game.board();
  AnalyzedMove played = move_leading_to(move, after);
  Analysis analysis = engine.analyze(board, limits);
  add_proofs(analysis, game, proofs);
  const Point representative = SymmetricMoves(board).representative(move);
  const auto same = std::ranges::find(analysis.moves, representative, &AnalyzedMove::move);
  const bool was_best = same == analysis.moves.begin();
  if (same != analysis.moves.end()) {
    played.prior = same->prior;
    if (same->proof.is_known() && !played.proof.is_known()) {
      played.proof = same->proof;
      played.value = same->value;
    }
    analysis.moves.erase(same);
  }
  // Where the search liked the move and was wrong, it has hardly looked at the others.
  const bool was_misjudged = was_best && analysis.value - played.value >= kInaccuracy;
  if (was_misjudged) {
    AnalysisOptions options;
    options.left_out.insert(move);
    const Analysis others = engine.analyze(board, limits, options);
    analysis.moves = others.moves;
    if (others.proof.is_loss()) analysis.proof = played.proof;
  }
  const bool is_best = analysis.moves.empty() || (was_best && !was_misjudged) ||
                       played.value >= analysis.moves[0].value;
  analysis.moves.insert(analysis.moves.begin() + (is_best ? 0 : 1), played);
  analysis.value = analysis.moves[0].value;
  if (analysis.moves[0].proof.is_win()) analysis.proof = analysis.moves[0].proof;
  ReviewedMove reviewed{.before = std::move(analysis), .played = std::move(played)};
  reviewed.judgement = judgement_for(reviewed.loss());
  return reviewed;
}

std::optional<size_t> find_losing_move(const std::vector<ReviewedMove>& moves, Result result) {
  std::optional<size_t> found;
  float largest = 0;
  float best_later = -1;
  for (size_t i = moves.size(); i-- > 0;) {
    const ReviewedMove& move = moves[i];
    if (value_for(move.before.to_move, result) >= 0) continue;
    const float lasting_drop = move.before.value - std::max(best_later, move.played.value);
    if (lasting_drop > largest) {
      largest = lasting_drop;
      found = i;
    }
    best_later = std::max(best_later, move.before.value);
  }
  return found;
}

// Takes out what `annotate` wrote on a move before. A better line stays if someone has added to it.
void forget_review(Record& record, size_t ply) {
  static const std::string standing =
      R"((?:(?:Black|White) (?:\d+\.\d%|has a proved win)|A proved draw)\.)";
  static const std::regex ours(standing + R"((?: ([A-T]\d+) was better: )" + standing +
                               R"()?(?: The game was lost here\.)?)");
  Remark& remark = record.remarks[ply + 1];
  std::vector<std::string> kept;
  for (const std::string_view text : lines_of(remark.comment)) {
    const std::string line(text);
    std::smatch parts;
    if (line.size() > 200 || !std::regex_match(line, parts, ours)) {
      kept.push_back(line);
    } else if (const std::optional<Point> better = try_parse_point(parts[1].str())) {
      if (remark.judgement != Judgement::kGood) remark.judgement = Judgement::kNone;
      std::erase_if(record.variations, [&](const Variation& other) {
        return other.plies_before == ply && other.moves[0] == better && other.remarks.empty() &&
               other.variations.empty() && other.moves.size() <= kLongestVariation;
      });
    }
  }
  remark.comment = join(kept, "\n");
}

}  // namespace

std::optional<Review> review_game(Engine& engine, const Game& game, Result result,
                                  const Limits& limits, const std::function<void(size_t)>& on_move,
                                  const ProofGuide& proofs) {
  Game rest = game;
  Analysis after = analyze_any(engine, game.board(), limits);
  add_proofs(after, game, proofs);
  Review review;
  while (!rest.moves().empty()) {
    const Point move = rest.moves().back();
    rest.undo();
    review.moves.push_back(review_move(engine, rest, move, after, limits, proofs));
    if (limits.stop.stop_requested()) return std::nullopt;
    after = review.moves.back().before;
    on_move(review.moves.size());
  }
  std::ranges::reverse(review.moves);
  review.losing_move = find_losing_move(review.moves, result);
  return review;
}

void annotate(Record& record, const Review& review) {
  const Rules rules = record.rules_or({});
  if (const std::string notice = colours_notice(rules); !notice.empty()) {
    std::string& comment = record.remarks[0].comment;
    if (comment.find(notice) == std::string::npos)
      comment += (comment.empty() ? "" : "\n") + notice;
  }
  for (size_t ply = 0; ply < review.moves.size(); ++ply) {
    forget_review(record, ply);
    const ReviewedMove& move = review.moves[ply];
    const Color mover = move.before.to_move;
    std::string comment =
        standing_in_words(rules, mover, move.played.value, move.played.proof) + '.';
    Remark& remark = record.remarks[ply + 1];
    if (move.judgement != Judgement::kNone || review.losing_move == ply) {
      const AnalyzedMove& best = move.before.moves[0];
      comment += formatted(" {} was better: {}.", to_string(best.move),
                           standing_in_words(rules, mover, best.value, best.proof));
      if (remark.judgement == Judgement::kNone) remark.judgement = move.judgement;
      const auto line = std::span(best.line).first(std::min(best.line.size(), kLongestVariation));
      const bool is_there = std::ranges::any_of(record.variations, [&](const Variation& other) {
        return other.plies_before == ply && other.moves[0] == best.move;
      });
      // A user's line gets a note, so that the next review does not take it for ours.
      for (Variation& other : record.variations) {
        if (other.plies_before != ply || other.moves[0] != best.move || !other.remarks.empty())
          continue;
        other.remarks[ply + 1].comment = "The engine's choice too.";
      }
      if (!is_there)
        record.variations.push_back({.plies_before = ply, .moves = {line.begin(), line.end()}});
    }
    if (review.losing_move == ply) comment += " The game was lost here.";
    remark.comment += (remark.comment.empty() ? "" : "\n") + comment;
  }
}

}  // namespace ninuki
