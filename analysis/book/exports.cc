#include "analysis/book/exports.h"

#include <cmath>
#include <queue>
#include <unordered_set>

#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

// Pages by the text of their lines.
using Pages = std::map<std::string, BookPage>;

std::string comment_on(const PageMove& move, Color mover) {
  std::vector<std::string> parts = {
      move.has_value ? standing_in_words(mover, move.value, move.proof) : "",
      tally_text(move.tally), note_text(move.note)};
  std::erase(parts, "");
  return join(parts, "\n");
}

// Adds the best move to `line` and goes on from it, with the others as variations.
void add_moves(Variation& line, Game& game, const Pages& pages) {
  const auto found = pages.find(to_string(game.moves()));
  if (found == pages.end()) return;
  const size_t ply = game.moves().size();
  const std::vector<PageMove>& moves = found->second.moves;
  std::vector<Variation> others;
  for (const PageMove& move : moves) {
    const bool is_best = &move == moves.data();
    if (!is_best && !move.is_followed && move.note == Note()) continue;
    Variation& own = is_best ? line : others.emplace_back(Variation{.plies_before = ply});
    own.moves.push_back(move.move);
    own.remarks[ply + 1].comment = comment_on(move, found->second.to_move);
    game.play(move.move);
    add_moves(own, game, pages);
    game.undo();
  }
  line.variations.insert(line.variations.begin(), std::move_iterator(others.begin()),
                         std::move_iterator(others.end()));
}

}  // namespace

void walk_book(Book& book, const Extent& extent,
               const std::function<bool(const Game&, const BookPage&)>& visit) {
  struct Lead {
    float cost;
    std::vector<Point> moves;

    bool operator<(const Lead& other) const { return cost > other.cost; }
  };
  std::priority_queue<Lead> leads;
  leads.push({0, {}});
  std::unordered_set<uint64_t> seen;
  book.database().read([&] {
    while (!leads.empty()) {
      const Lead lead = leads.top();
      leads.pop();
      Game game = extent.start;
      game.play(lead.moves);
      if (!seen.insert(canonical_hash(game.board())).second) continue;
      const BookPage page = read_page(book, game.board(), {.longest_line = 1});
      if (!page.entry && !lead.moves.empty())
        book.database().refuse_damaged("a position is missing");
      if (!page.entry) {
        throw UserError("{}: it has no entry for this position; `book build` adds one",
                        book.path().string());
      }
      if (!visit(game, page)) return;
      for (const PageMove& move : page.moves) {
        if (!move.is_followed || lead.moves.size() >= extent.plies) continue;
        Lead next{lead.cost + move.cost, lead.moves};
        next.moves.push_back(move.move);
        leads.push(std::move(next));
      }
    }
  });
}

std::string export_sgf(Book& book, const Extent& extent, RecordFormat format) {
  Pages pages;
  walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    pages[to_string(game.moves())] = page;
    return pages.size() < extent.positions;
  });
  Record record = Record::of(extent.start);
  record.tags.emplace_back("Name", "Opening book");
  record.remarks[0].comment =
      "Win rates are for the side that has just moved. A line ends where it joins another.";
  Game game = extent.start;
  add_moves(record, game, pages);
  return write_record(record, format);
}

std::string export_csv(Book& book, const Extent& extent) {
  std::string csv =
      "line,to_move,move,value,proof,in_book,prior,visits,model,games,wins,draws,losses,mark,"
      "note\n";
  size_t positions = 0;
  walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    for (const PageMove& move : page.moves) {
      const auto number = [&](float value) {
        return move.has_value ? formatted("{:.4f}", value + 0.0F) : "";
      };
      const std::string proof = proof_text(move.proof);
      const MoveTally& tally = move.tally;
      csv += formatted("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", to_string(game.moves()),
                       to_string(page.to_move), to_string(move.move), number(move.value),
                       proof.substr(0, proof.find(' ')), move.is_followed, number(move.prior),
                       move.visits, to_hex(page.entry->model), tally.games, tally.wins, tally.draws,
                       tally.losses, to_string(move.note.mark), csv_cell(move.note.text));
    }
    return ++positions < extent.positions;
  });
  return csv;
}

std::string export_openings(Book& book, const Extent& extent, double margin) {
  if (extent.start.start() != Position()) {
    throw UserError("--position: openings are moves from the empty board; use --moves");
  }
  std::unordered_set<std::string> chosen;
  std::string text;
  walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    const std::span<const Point> moves = game.moves();
    bool is_wanted = !moves.empty() && std::abs(page.entry->value()) <= margin &&
                     !page.entry->proof().is_known();
    for (size_t plies = 1; is_wanted && plies < moves.size(); ++plies) {
      is_wanted = !chosen.contains(to_string(moves.first(plies)));
    }
    // One or two stones would rule out all that follows them.
    if (is_wanted && moves.size() >= 3) text += *chosen.insert(to_string(moves)).first + '\n';
    return chosen.size() < extent.positions;
  });
  if (chosen.empty()) {
    throw UserError("{}: no line is within {} of even; grow the book, or raise --margin",
                    book.path().string(), margin);
  }
  return text;
}

}  // namespace ninuki
