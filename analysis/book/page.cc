#include "analysis/book/page.h"

#include <algorithm>

namespace ninuki {
namespace {

struct RankedMove : BookMove {
  bool is_guess = false;
  bool is_hopeless = false;
  int resists = 0;
};

// As an entry sorts them, but guesses come after results, and moves that are all but lost go by
// how long they resist.
std::vector<RankedMove> ranked_moves(BookReader& book, const Entry& entry) {
  std::vector<RankedMove> moves;
  for (const BookMove& move : entry.moves) {
    RankedMove& ranked = moves.emplace_back(RankedMove{move});
    ranked.is_guess = !move.is_followed() && is_guess(move, entry.visits);
    ranked.is_hopeless = move.value < -kAllButWon;
    if (!move.is_followed() || move.proof.is_known() || !ranked.is_hopeless) continue;
    const auto next = book.find(book.key_after(entry, move.move));
    if (next && next->length != 0) ranked.resists = next->length + 1;
    // No games were played if its own search saw some hope, and only later ones did not.
    ranked.is_hopeless = ranked.resists != 0;
  }
  std::ranges::stable_sort(moves, {}, [](const RankedMove& move) {
    return std::tuple(move.proof.is_loss(), move.is_guess, move.is_hopeless, -move.resists);
  });
  return moves;
}

// The book's best line from a move of an entry, in the entry's own image.
std::vector<Point> line_from(BookReader& book, const Entry& entry, BookMove move, size_t longest) {
  const Board start(book.rules(), entry.position);
  Board board = start;
  std::vector<Point> line = {book.legal_move(start, move.move)};
  while (move.is_followed() && line.size() < longest) {
    board.play(line.back());
    const std::optional<Entry> next = book.find(canonical_hash(board));
    if (!next) book.refuse_damaged("a position is missing");
    move = ranked_moves(book, *next).front();
    line.push_back(book.move_on(board, move.move.index()));
  }
  if (move.proof.is_known() && line.size() < longest) finish_forced_line(start, line);
  return line;
}

std::vector<PageMove> valued_moves(BookReader& book, const Board& board, const Entry& entry,
                                   size_t longest) {
  const Symmetry back = book.canonical(board.position()).symmetry.inverse();
  const SymmetricMoves symmetric(board);
  std::vector<PageMove> moves;
  for (const RankedMove& stored : ranked_moves(book, entry)) {
    PageMove& move =
        moves.emplace_back(PageMove{{stored, line_from(book, entry, stored, longest)}});
    move.move = symmetric.representative(back(stored.move));
    const Symmetry& to_representative = *std::ranges::find_if(
        symmetric.symmetries(),
        [&](const Symmetry& own) { return own(back(stored.move)) == move.move; });
    for (Point& point : move.line) point = to_representative(back(point));
    move.has_value = true;
    move.is_guess = stored.is_guess;
    move.resists = stored.resists;
    move.is_followed = stored.is_followed();
    move.cost = entry.cost_of(stored);
  }
  return moves;
}

}  // namespace

PageMove& BookPage::listed(Point representative) {
  const auto found = std::ranges::find(moves, representative, &PageMove::move);
  if (found != moves.end()) return *found;
  return moves.emplace_back(PageMove{{{.move = representative}, {representative}}});
}

BookPage read_page(BookReader& book, const Board& board, const PageOptions& options) {
  BookPage page{.key = canonical_hash(board), .to_move = board.to_move()};
  const auto listed = [&](int index) -> PageMove& { return page.listed(Point::from_index(index)); };
  book.read([&] {
    page.totals = book.totals();
    if (board.is_over()) return;
    page.entry = book.find(page.key);
    if (page.entry) page.moves = valued_moves(book, board, *page.entry, options.longest_line);
    for (const auto& [move, tally] : book.tallies_at(board, options.filter))
      listed(move).tally = tally;
    for (const auto& [move, note] : book.notes_at(board)) listed(move).note = note;
  });
  std::ranges::stable_sort(std::ranges::find(page.moves, false, &PageMove::has_value),
                           page.moves.end(), std::greater(),
                           [](const PageMove& move) { return move.tally.games; });
  return page;
}

std::optional<Point> book_move(BookReader& book, const Board& board) {
  if (board.rules() != book.rules()) return std::nullopt;
  const std::optional<Entry> entry = book.find(canonical_hash(board));
  if (!entry) return std::nullopt;
  const RankedMove best = ranked_moves(book, *entry).front();
  // When every move loses, a search resists longer.
  if (best.proof.is_loss() || (!best.is_followed() && !best.proof.is_win())) return std::nullopt;
  return book.move_on(board, best.move.index());
}

Departures find_departures(BookReader& book, const Game& game) {
  Departures departures;
  Board board(book.rules(), game.start());
  for (size_t number = 1; const Point move : game.moves()) {
    std::map<int, Note> notes = book.notes_at(board);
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
