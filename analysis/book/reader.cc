#include "analysis/book/reader.h"

#include <cmath>

#include "base/fields.h"
#include "base/format.h"
#include "core/transitions.h"

namespace ninuki {
namespace {

std::vector<std::string> mark_names() { return {"none", "play", "avoid"}; }

}  // namespace

std::string to_string(Note::Choice mark) { return mark_names().at(static_cast<size_t>(mark)); }

Note::Choice parse_mark(std::string_view word) {
  return static_cast<Note::Choice>(Fields::index_of_choice(word, mark_names()));
}

std::string note_text(const Note& note) {
  if (note.mark == Note::Choice::kNone) return note.text;
  return formatted("[{}]{}{}", to_string(note.mark), note.text.empty() ? "" : " ", note.text);
}

std::string tally_text(const MoveTally& tally) {
  if (tally.games == 0) return "";
  const std::string games = formatted("{} game{}", tally.games, tally.games == 1 ? "" : "s");
  return std::isnan(tally.score()) ? games : formatted("{}, {:.0f}%", games, 100 * tally.score());
}

Point BookReader::legal_move(const Board& board, Point move) const {
  if (!board.is_legal(move)) refuse_damaged("a move is illegal");
  return move;
}

uint64_t BookReader::key_after(const Entry& entry, Point move) const {
  return canonical(successor(entry.position, move, rules())).key;
}

Point BookReader::move_on(const Board& board, int64_t stored) const {
  const Point move = Point::from_index(static_cast<int>(stored % kMaxPoints));
  const Symmetry back = canonical(board.position()).symmetry.inverse();
  return SymmetricMoves(board).representative(legal_move(board, back(move)));
}

MoveKey MoveKey::of(const Board& board, Point move) {
  const auto [key, symmetry] = canonical_form(board.position(), board.rules().size);
  Point representative = symmetry(move);
  for (const SymmetricMoves symmetric(board); const Symmetry& own : symmetric.symmetries()) {
    const Point image = symmetry(own(move));
    if (SymmetricMoves::outranks(image, representative)) representative = image;
  }
  return {.position = static_cast<int64_t>(key), .move = representative.index()};
}

}  // namespace ninuki
