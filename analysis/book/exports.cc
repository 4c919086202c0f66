#include "analysis/book/exports.h"

#include <cmath>
#include <queue>
#include <set>
#include <unordered_set>

#include "analysis/book/flat_book.h"
#include "analysis/book/sgf_notes.h"
#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

// Pages by the text of their lines.
using Pages = std::map<std::string, BookPage>;

// Adds the best move to `line` and goes on from it, with the others as variations.
void add_moves(Variation& line, Game& game, const Pages& pages) {
  const auto found = pages.find(to_string(game.moves()));
  if (found == pages.end()) return;
  const size_t ply = game.moves().size();
  const std::vector<PageMove>& moves = found->second.moves;
  std::vector<Variation> others;
  for (const PageMove& move : moves) {
    const bool is_best = &move == moves.data();
    if (!is_best && !move.is_followed && !move.leads_to_note) continue;
    Variation& own = is_best ? line : others.emplace_back(Variation{.plies_before = ply});
    own.moves.push_back(move.move);
    own.remarks[ply + 1].comment = comment_on(move, found->second.to_move, game.board().rules());
    game.play(move.move);
    add_moves(own, game, pages);
    game.undo();
  }
  line.variations.insert(line.variations.begin(), std::move_iterator(others.begin()),
                         std::move_iterator(others.end()));
}

// The moves of every line to a note.
std::set<MoveKey> moves_to(const std::vector<NotedMove>& notes) {
  std::set<MoveKey> moves;
  for (const NotedMove& noted : notes) {
    moves.insert(noted.key);
    if (!noted.line) continue;
    for (Board board(noted.line->board().rules(), noted.line->start());
         const Point move : noted.line->moves()) {
      moves.insert(MoveKey::of(board, move));
      board.play(move);
    }
  }
  return moves;
}

void mark_moves(BookPage& page, const Board& board, const std::set<MoveKey>& to_notes,
                const Book& book) {
  const auto key = static_cast<int64_t>(page.key);
  for (auto move = to_notes.lower_bound({key, 0}); move != to_notes.end() && move->position == key;
       ++move) {
    page.listed(book.move_on(board, move->move)).leads_to_note = true;
  }
}

MissedNotes missed_among(const std::vector<NotedMove>& notes,
                         const std::unordered_set<uint64_t>& seen, const Extent& extent) {
  MissedNotes missed;
  for (const NotedMove& noted : notes) {
    if (seen.contains(noted.key.position)) continue;
    const bool is_outside = noted.line && noted.line->start() == extent.start.start();
    missed.outside += static_cast<int>(is_outside);
    if (!is_outside) missed.loose.push_back(noted);
  }
  return missed;
}

struct ExportLead {
  float cost;
  std::vector<Point> moves;
  bool leads_to_note;

  bool operator<(const ExportLead& other) const { return cost > other.cost; }
};

void add_leads(std::priority_queue<ExportLead>& leads, const ExportLead& from,
               const BookPage& page) {
  for (const PageMove& move : page.moves) {
    if (!move.is_followed && !move.leads_to_note) continue;
    ExportLead next{from.cost + move.cost, from.moves, move.leads_to_note};
    next.moves.push_back(move.move);
    leads.push(std::move(next));
  }
}

}  // namespace

MissedNotes walk_book(Book& book, const Extent& extent,
                      const std::function<bool(const Game&, const BookPage&)>& visit) {
  std::priority_queue<ExportLead> leads;
  leads.push({0, {}, false});
  std::unordered_set<uint64_t> seen;
  MissedNotes missed;
  book.database().read([&] {
    const std::vector<NotedMove> notes = all_notes(book);
    const std::set<MoveKey> to_notes = moves_to(notes);
    for (bool wants_more = true; !leads.empty();) {
      const ExportLead lead = leads.top();
      leads.pop();
      if (!wants_more && !lead.leads_to_note) continue;
      Game game = extent.start;
      game.play(lead.moves);
      if (game.board().is_over() && !lead.moves.empty()) continue;
      if (!seen.insert(canonical_hash(game.board())).second) continue;
      BookPage page = read_page(book, game.board(), {.filter = extent.filter, .longest_line = 1});
      mark_moves(page, game.board(), to_notes, book);
      if (lead.moves.empty() && page.moves.empty()) {
        throw UserError("{}: it has no entry for this position; `book build` adds one",
                        book.path().string());
      }
      if (page.moves.empty()) continue;
      wants_more &= visit(game, page);
      if (lead.moves.size() < extent.plies) add_leads(leads, lead, page);
    }
    missed = missed_among(notes, seen, extent);
  });
  return missed;
}

std::string place_of(const NotedMove& noted) {
  if (!noted.line) return "an unknown position";
  return formatted("{} from {}", to_string(noted.line->moves()),
                   position_text(noted.line->start(), noted.line->board().rules().size));
}

BookExport export_sgf(Book& book, const Extent& extent, RecordFormat format) {
  Pages pages;
  const MissedNotes missed = walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    pages[to_string(game.moves())] = page;
    return pages.size() < extent.positions;
  });
  Record record = Record::of(extent.start);
  record.tags.emplace_back("Name", kExportedBookName);
  record.remarks[0].comment =
      "Win rates are for the side that has just moved. A line ends where it joins another.";
  if (white_starts(book.rules())) record.remarks[0].comment += ' ' + colours_notice(book.rules());
  for (const NotedMove& noted : missed.loose) {
    record.remarks[0].comment += formatted("\n\nOn {}: {}", place_of(noted), note_text(noted.note));
  }
  Game game = extent.start;
  add_moves(record, game, pages);
  return {write_record(record, format), missed.outside};
}

BookExport export_csv(Book& book, const Extent& extent) {
  std::string csv =
      "line,to_move,move,value,proof,in_book,prior,visits,model,games,wins,draws,losses,mark,"
      "note,guess,resists\n";
  size_t positions = 0;
  const MissedNotes missed = walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    for (const PageMove& move : page.moves) {
      const auto number = [&](float value) {
        return move.has_value ? formatted("{:.4f}", value + 0.0F) : "";
      };
      const std::string proof = proof_text(move.proof);
      const MoveTally& tally = move.tally;
      csv += formatted("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n",
                       to_string(game.moves()), to_string(page.to_move), to_string(move.move),
                       number(move.value), proof.substr(0, proof.find(' ')), move.is_followed,
                       number(move.prior), move.visits, page.entry ? to_hex(page.entry->model) : "",
                       tally.games, tally.wins, tally.draws, tally.losses,
                       to_string(move.note.mark), csv_cell(move.note.text), move.is_guess,
                       move.resists == 0 ? "" : std::to_string(move.resists));
    }
    return ++positions < extent.positions;
  });
  for (const NotedMove& noted : missed.loose) {
    csv += formatted("{},,,,,,,,,,,,,{},{},,\n", place_of(noted), to_string(noted.note.mark),
                     csv_cell(noted.note.text));
  }
  return {csv, missed.outside};
}

std::string export_flat(Book& book, const GameFilter& filter) {
  FlatBook::Contents contents{.rules = book.rules(), .totals = book.totals()};
  book.read([&] {
    book.for_each_entry([&](const Entry& entry) {
      const Board board(book.rules(), entry.position);
      contents.entries[canonical_hash(board)] = entry;
      for (const auto& [move, tally] : book.tallies_at(board, filter)) {
        contents.tallies[MoveKey::of(board, Point::from_index(move))] = tally;
      }
    });
    for (const NotedMove& noted : all_notes(book)) contents.notes[noted.key] = noted.note;
  });
  return contents.encode();
}

BookExport export_openings(Book& book, const Extent& extent, double margin) {
  if (extent.start.start() != Position()) {
    throw UserError("--position: openings are moves from the empty board; use --moves");
  }
  std::unordered_set<std::string> chosen;
  std::string text;
  walk_book(book, extent, [&](const Game& game, const BookPage& page) {
    const std::span<const Point> moves = game.moves();
    bool is_wanted = page.entry && chosen.size() < extent.positions && !moves.empty() &&
                     std::abs(page.entry->value()) <= margin && !page.entry->proof().is_known();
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
  return {text};
}

}  // namespace ninuki
