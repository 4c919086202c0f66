#include "cli/analyze/analysis_text.h"

#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "base/text.h"
#include "cli/common/console.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr size_t kLongestLine = 11;

std::string line_text(std::span<const Point> line) {
  return to_string(line.first(std::min(line.size(), kLongestLine))) +
         (line.size() > kLongestLine ? " ..." : "");
}

std::string value_text(float value, Proof proof) {
  return proof.is_known() ? proof_text(proof) : win_rate_text(value);
}

std::string heading(Color mover, const Rules& rules) {
  return formatted("Move {:>11} {:>9} {:>7}", side_name(mover, rules) + " wins", "Visits", "Prior");
}

std::string row(const AnalyzedMove& move, bool is_guess) {
  return formatted("{:<4} {:>11} {:>9} {:>7}", to_string(move.move),
                   is_guess ? "?" : value_text(move.value, move.proof), move.visits,
                   percent(move.prior));
}

}  // namespace

void print_analysis(const Board& board, const Analysis& analysis) {
  const Rules& rules = board.rules();
  print("{}\n", diagram(board));
  if (board.is_over()) {
    const Outcome outcome = board.outcome();
    print("The game is over: {} ({}).", result_in_words(outcome.result, rules),
          to_string(outcome.reason));
    return;
  }
  print("{} is to move. {}, after {} visits.\n", side_name(analysis.to_move, rules),
        standing_in_words(rules, analysis.to_move, analysis.value, analysis.proof),
        analysis.visits);
  if (analysis.has_filled_memory) print("Its memory was full; --set memory_mb=N gives more.\n");
  print("{}  Line", heading(analysis.to_move, rules));
  for (const AnalyzedMove& move : analysis.moves)
    print("{}  {}", row(move, is_guess(move, analysis.visits)), line_text(move.line));
}

void print_page(const Board& board, const BookPage& page) {
  const Rules& rules = board.rules();
  print("{}\n", diagram(board));
  if (page.entry && page.entry->visits == 0) {
    print("{} is to move. {}.", side_name(page.to_move, rules),
          standing_in_words(rules, page.to_move, page.entry->value(), page.entry->proof()));
  } else if (page.entry) {
    print("{} is to move. {}. Searched by model {} at {} visits.", side_name(page.to_move, rules),
          standing_in_words(rules, page.to_move, page.entry->value(), page.entry->proof()),
          to_hex(page.entry->model), page.entry->visits);
  } else {
    print("{}", board.is_over()
                    ? "The game is over."
                    : "The book has no entry for this position; `book build` adds one.");
  }
  print("The book has {} positions and {} games.", page.totals.positions, page.totals.games);
  if (page.moves.empty()) return;
  const auto games_column = [&](const std::string& text) {
    return page.totals.games == 0 ? "" : formatted(" {:>17}", text);
  };
  print("\n{}{}  Line", heading(page.to_move, rules), games_column("Played, score"));
  for (const PageMove& move : page.moves) {
    std::string line = move.is_followed ? line_text(move.line) : "(not in the book)";
    if (move.proof.is_known()) line = line_text(move.line);
    if (move.resists != 0) line = formatted("(lasts about {}) {}", move.resists, line);
    print("{}{}  {}",
          move.has_value ? row(move, move.is_guess) : formatted("{:<34}", to_string(move.move)),
          games_column(tally_text(move.tally)), line);
    if (move.note != Note()) print("     {}", printable(note_text(move.note)));
  }
}

void print_departures(const Game& game, const Departures& departures) {
  const auto move_named = [&](size_t number) {
    return formatted("move {}, {}", number, to_string(game.moves()[number - 1]));
  };
  if (departures.from_book) {
    print("It left the book at {}.", move_named(*departures.from_book));
  } else {
    print("It is all in the book.");
  }
  if (!departures.from_repertoire) return;
  const std::vector<Point>& wanted = departures.repertoire_moves;
  print("It left your repertoire at {}, {}.", move_named(*departures.from_repertoire),
        wanted.empty() ? "which you marked avoid" : "where you play " + to_string(wanted));
}

void print_review(const Record& record, const Review& review) {
  const Rules rules = record.rules_or({});
  const auto name = [&](int side) {
    const std::string& own = record.players[side].name;
    return own.empty() ? side_name(kColors[side], rules) : printable(own);
  };
  print("{}: {} against {}\n", record.where, name(0), name(1));
  print("  Move        {} wins", side_name(Color::kBlack, rules));
  for (size_t index = 0; index < review.moves.size(); ++index) {
    const ReviewedMove& move = review.moves[index];
    const Color mover = move.before.to_move;
    const float value = mover == Color::kBlack ? move.played.value : -move.played.value;
    const std::string bar(static_cast<size_t>(std::lround(20 * win_rate(value))), '#');
    std::string remark = move.played.proof.is_known() ? "proved" : "";
    if (move.judgement != Judgement::kNone) {
      const AnalyzedMove& best = move.before.moves[0];
      remark = formatted("{}: {} was better ({})", to_string(move.judgement), to_string(best.move),
                         standing_in_words(rules, mover, best.value, best.proof));
    }
    print("{:>3} {} {:<4} {:>7} {:.<20}{}", index + 1, side_name(mover, rules),
          to_string(move.played.move), win_rate_text(value), bar,
          remark.empty() ? "" : "  " + remark);
  }
  if (!review.losing_move) return;
  const ReviewedMove& move = review.moves[*review.losing_move];
  print("\n{} lost the game at move {}, {}, from {} to {}. {} was better.",
        side_name(move.before.to_move, rules), *review.losing_move + 1, to_string(move.played.move),
        win_rate_text(move.before.value), win_rate_text(move.played.value),
        to_string(move.before.moves[0].move));
}

}  // namespace ninuki
