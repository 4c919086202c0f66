#include <algorithm>
#include <cctype>

#include "analysis/book/exports.h"
#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "base/error.h"
#include "base/format.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr size_t kDiagrams = 5;
constexpr size_t kLongestLine = 9;
constexpr size_t kListed = 12;

// A user's note, as text that Markdown will leave alone.
std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::ispunct(static_cast<uint8_t>(c)) != 0) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

// The part of the board that has stones. Those of the line show their numbers in it.
std::string line_diagram(Game game, std::span<const Point> line) {
  game.play(line);
  const Board& board = game.board();
  const Position position = board.position();
  const Point centre = board.rules().centre();
  int reach = 3;
  for (const PointSet& stones : position.stones) {
    for (const Point stone : stones) {
      reach = std::max({reach, std::abs(stone.x() - centre.x()), std::abs(stone.y() - centre.y())});
    }
  }
  const int last = std::min(centre.x() + reach, board.rules().size - 1);
  std::string text = "```\n  ";
  for (int x = centre.x() - reach; x <= last; ++x) {
    text += formatted("{:>3}", to_string(Point(x, 0))[0]);
  }
  for (int y = last; y >= centre.y() - reach; --y) {
    text += formatted("\n{:2}", y + 1);
    for (int x = centre.x() - reach; x <= last; ++x) {
      std::string mark = ".";
      for (const Color color : kColors) {
        if (!board.grid().has(color, {x, y})) continue;
        const auto number =
            line.rend() - std::ranges::find(line.rbegin(), line.rend(), Point(x, y));
        mark = (number > 0 ? std::to_string(number) : "") + "XO"[index_of(color)];
      }
      text += formatted("{:>3}", mark);
    }
  }
  return text + "\n```\n\n";
}

std::string move_table(const BookPage& page, const Rules& rules) {
  std::string text = formatted(
      "| Move | {} wins | Proof | Best line | Games, score | Note |\n|---|--:|---|---|---|---|\n",
      side_name(page.to_move, rules));
  for (const PageMove& move : page.moves) {
    text += formatted("| {} | {} | {} | {} | {} | {} |\n", to_string(move.move),
                      move.is_judged() ? win_rate_text(move.value) : "", proof_text(move.proof),
                      to_string(std::span(move.line).subspan(1)), tally_text(move.tally),
                      markdown_escaped(note_text(move.note)));
  }
  return text + '\n';
}

struct Finding {
  size_t plies;
  float unevenness;
  std::string text;
};

std::string listed(std::vector<Finding> findings, const char* heading) {
  std::ranges::stable_sort(findings, {},
                           [](const Finding& one) { return std::pair(one.plies, one.unevenness); });
  findings.resize(std::min(findings.size(), kListed));
  std::string text = formatted("## {}\n\n", heading);
  for (const Finding& finding : findings) text += "- " + finding.text + '\n';
  return text + (findings.empty() ? "None so far.\n\n" : "\n");
}

}  // namespace

BookExport export_report(Book& book, const Extent& extent) {
  const Rules& rules = book.rules();
  std::vector<Finding> proved;
  std::vector<Finding> even;
  size_t positions = 0;
  std::string notes;
  const MissedNotes missed = walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    for (const PageMove& move : page.moves) {
      if (move.note == Note()) continue;
      notes += formatted("- {} **{}**: {}\n", to_string(game.moves()), to_string(move.move),
                         markdown_escaped(note_text(move.note)));
    }
    if (!page.entry) return positions < extent.positions;
    const size_t plies = game.moves().size();
    const Entry& entry = *page.entry;
    const std::string text =
        formatted("{}: {}", to_string(game.moves()),
                  standing_in_words(rules, page.to_move, entry.value(), entry.proof()));
    if (entry.proof().is_known()) {
      proved.push_back({plies, 0, text});
    } else if (plies == std::max<size_t>(3, extent.start.moves().size() + 1)) {
      even.push_back({plies, std::abs(entry.value()), text});
    }
    return ++positions < extent.positions;
  });

  for (const NotedMove& noted : missed.loose) {
    notes += formatted("- On {}: {}\n", place_of(noted), markdown_escaped(note_text(noted.note)));
  }

  // The first move is no choice.
  const PageOptions options{.filter = extent.filter, .longest_line = kLongestLine};
  Game start = extent.start;
  BookPage page = read_page(book, start.board(), options);
  if (start.board().stones_played() == 0 && !page.moves.empty() && page.moves[0].is_followed) {
    start.play(page.moves[0].move);
    page = read_page(book, start.board(), options);
  }
  if (!page.entry) throw UserError("this line is not in the book; `book build` adds it");
  const Entry& entry = *page.entry;
  std::string text = formatted(
      "# Openings under {}{}{}\n\nThe book has {} positions from {:.0f} CPU-minutes, and {} games. "
      "This position was searched with model `{}` at {} visits. Only what is called proved is "
      "certain; win rates are estimates. X moves first.\n\n{}{} is to move. {}.\n\n"
      "## Moves\n\n{}",
      book.rules().to_string(), start.moves().empty() ? "" : ", after ", to_string(start.moves()),
      page.totals.positions, page.totals.cpu_seconds / 60, page.totals.games, to_hex(entry.model),
      entry.visits, line_diagram(start, {}), side_name(page.to_move, rules),
      standing_in_words(rules, page.to_move, entry.value(), entry.proof()),
      move_table(page, rules));
  text += "## Main lines\n\n";
  for (const PageMove& move : std::span(page.moves).first(std::min(page.moves.size(), kDiagrams))) {
    if (!move.is_judged()) break;
    text += formatted("### {}: {}\n\n{}\n\n{}", to_string(move.move),
                      standing_in_words(rules, page.to_move, move.value, move.proof),
                      to_string(move.line), line_diagram(start, move.line));
  }
  text += listed(proved, "The shortest proved lines") + listed(even, "The fairest openings");
  return {text + (notes.empty() ? "" : "## Notes\n\n" + notes), missed.outside};
}

}  // namespace ninuki
