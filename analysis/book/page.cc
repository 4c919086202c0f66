#include "analysis/book/page.h"

#include <algorithm>

namespace ninuki {
namespace {

// The book's best line from a move of an entry, in the entry's own image.
std::vector<Point> line_from(Book& book, const Entry& entry, BookMove move, size_t longest) {
  const Board start(book.rules(), entry.position);
  Board board = start;
  std::vector<Point> line = {book.legal_move(start, move.move)};
  while (move.is_followed() && line.size() < longest) {
    board.play(line.back());
    const std::optional<Entry> next = book.find(canonical_hash(board));
    if (!next) book.database().refuse_damaged("a position is missing");
    move = next->moves.front();
    line.push_back(book.move_on(board, move.move.index()));
  }
  if (move.proof.is_known() && line.size() < longest) finish_forced_line(start, line);
  return line;
}

std::vector<PageMove> valued_moves(Book& book, const Board& board, const Entry& entry,
                                   size_t longest) {
  const Symmetry back = book.canonical(board.position()).symmetry.inverse();
  const SymmetricMoves symmetric(board);
  std::vector<PageMove> moves;
  for (const BookMove& stored : entry.moves) {
    PageMove& move =
        moves.emplace_back(PageMove{{stored, line_from(book, entry, stored, longest)}});
    move.move = symmetric.representative(back(stored.move));
    const Symmetry& to_chief = *std::ranges::find_if(
        symmetric.symmetries(),
        [&](const Symmetry& own) { return own(back(stored.move)) == move.move; });
    for (Point& point : move.line) point = to_chief(back(point));
    move.has_value = true;
    move.is_followed = stored.is_followed();
    move.cost = entry.cost_of(stored);
  }
  return moves;
}

}  // namespace

BookPage read_page(Book& book, const Board& board, const PageOptions& options) {
  BookPage page{.key = canonical_hash(board), .to_move = board.to_move()};
  const auto listed = [&](int index) -> PageMove& {
    const Point point = Point::from_index(index);
    const auto found = std::ranges::find(page.moves, point, &PageMove::move);
    return found != page.moves.end()
               ? *found
               : page.moves.emplace_back(PageMove{{{.move = point}, {point}}});
  };
  book.database().read([&] {
    page.totals = book.totals();
    if (board.is_over()) return;
    page.entry = book.find(page.key);
    if (page.entry) page.moves = valued_moves(book, board, *page.entry, options.longest_line);
    for (const auto& [move, tally] : tallies_at(book, board, options.filter))
      listed(move).tally = tally;
    for (const auto& [move, note] : notes_at(book, board)) listed(move).note = note;
  });
  std::ranges::stable_sort(std::ranges::find(page.moves, false, &PageMove::has_value),
                           page.moves.end(), std::greater(),
                           [](const PageMove& move) { return move.tally.games; });
  return page;
}

std::optional<Point> book_move(Book& book, const Board& board) {
  if (board.rules() != book.rules()) return std::nullopt;
  const std::optional<Entry> entry = book.find(canonical_hash(board));
  if (!entry) return std::nullopt;
  const BookMove& best = entry->moves.front();
  // When every move loses, a search resists longer.
  if (best.proof.is_loss() || (!best.is_followed() && !best.proof.is_win())) return std::nullopt;
  return book.move_on(board, best.move.index());
}

Departures find_departures(Book& book, const Game& game) {
  Departures departures;
  Board board(book.rules(), game.start());
  for (size_t number = 1; const Point move : game.moves()) {
    std::map<int, Note> notes = notes_at(book, board);
    const Note::Choice mark = notes[SymmetricMoves(board).representative(move).index()].mark;
    std::vector<Point> wanted;
    for (const auto& [index, note] : notes) {
      if (note.mark == Note::Choice::kPlay) wanted.push_back(Point::from_index(index));
    }
    const bool strays =
        mark == Note::Choice::kAvoid || (mark != Note::Choice::kPlay && !wanted.empty());
    if (strays && !departures.from_repertoire) {
      departures.from_repertoire = number;
      departures.repertoire_moves = wanted;
    }
    board.play(move);
    if (!departures.from_book && !book.find(canonical_hash(board))) departures.from_book = number;
    ++number;
  }
  return departures;
}

}  // namespace ninuki
