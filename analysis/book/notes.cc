#include "analysis/book/notes.h"

#include "base/error.h"
#include "base/fields.h"

namespace ninuki {
namespace {

std::vector<std::string> mark_names() { return {"none", "play", "avoid"}; }

}  // namespace

std::string to_string(Note::Choice mark) { return mark_names().at(static_cast<size_t>(mark)); }

Note::Choice parse_mark(std::string_view word) {
  return static_cast<Note::Choice>(Fields::index_of_choice(word, mark_names()));
}

void put_note(Book& book, const Board& board, Point move, const Note& note) {
  if (note.text.size() > Note::kLongest) {
    throw UserError("a note may have up to {} bytes; shorten it", Note::kLongest);
  }
  const MoveKey key = MoveKey::of(board, move);
  if (note == Note()) {
    book.database().execute("DELETE FROM notes WHERE position = ? AND move = ?",
                            {key.position, key.move});
  } else {
    book.database().put("notes",
                        {key.position, key.move, static_cast<int64_t>(note.mark), note.text});
  }
}

Note edit_note(Book& book, Game line, const std::function<void(Note&)>& edit) {
  const Point move = line.moves().at(line.moves().size() - 1);
  line.undo();
  const auto stored = [&] {
    return notes_at(book, line.board())[SymmetricMoves(line.board()).representative(move).index()];
  };
  // An edit that changes nothing must work on a book that cannot be written.
  const Note old = stored();
  Note note = old;
  edit(note);
  if (note == old) return note;
  book.database().write([&] {
    note = stored();
    edit(note);
    put_note(book, line.board(), move, note);
  });
  return note;
}

std::map<int, Note> notes_at(Book& book, const Board& board) {
  std::map<int, Note> notes;
  const auto key = static_cast<int64_t>(canonical_hash(board));
  book.database().select("notes", "position = ?", {key}, [&](const Row& row) {
    notes[book.move_on(board, cell<int64_t>(row, 1)).index()] = {
        .mark = static_cast<Note::Choice>(cell<int64_t>(row, 2)),
        .text = cell<std::string>(row, 3)};
  });
  return notes;
}

std::string note_text(const Note& note) {
  if (note.mark == Note::Choice::kNone) return note.text;
  return formatted("[{}]{}{}", to_string(note.mark), note.text.empty() ? "" : " ", note.text);
}

}  // namespace ninuki
