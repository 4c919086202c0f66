#include "analysis/book/notes.h"

#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
Note joined(Note note, const Note& other) {
  const auto append = [&](const std::string& text) {
    if (note.text.find(text) != std::string::npos) return;
    note.text = text.find(note.text) != std::string::npos ? text : note.text + "\n\n" + text;
  };
  append(other.text);
  if (note.mark == Note::Choice::kNone) note.mark = other.mark;
  if (other.mark != Note::Choice::kNone && other.mark != note.mark) {
    append(formatted("(Another book marks it {}.)", to_string(other.mark)));
  }
  return note;
}

void put_note(Book& book, MoveKey key, const Note& note) {
  if (note.text.size() > Note::kLongest) {
    throw UserError("a note may have up to {} bytes; shorten the one that starts {}",
                    Note::kLongest, quote(note.text));
  }
  if (note == Note()) {
    book.database().execute("DELETE FROM notes WHERE position = ? AND move = ?",
                            {key.position, key.move});
  } else {
    book.database().put("notes",
                        {key.position, key.move, static_cast<int64_t>(note.mark), note.text});
  }
}

Note note_on(Book& book, MoveKey key) {
  const std::optional<Row> row =
      book.database().select_one("notes", "position = ? AND move = ?", {key.position, key.move});
  if (!row) return {};
  return {.mark = static_cast<Note::Choice>(cell<int64_t>(*row, 2)),
          .text = cell<std::string>(*row, 3)};
}

Note edit_note(Book& book, Game line, const std::function<void(Note&)>& edit) {
  const Point move = line.moves().at(line.moves().size() - 1);
  line.undo();
  const MoveKey key = MoveKey::of(line.board(), move);
  // An edit that changes nothing must work on a book that cannot be written.
  const Note old = note_on(book, key);
  Note note = old;
  edit(note);
  if (note == old) return note;
  book.write([&] {
    note = note_on(book, key);
    edit(note);
    put_note(book, key, note);
    book.database().put("lines", {key.position, position_text(line.start(), book.rules().size),
                                  to_string(line.moves())});
  });
  return note;
}

std::map<int, Note> Book::notes_at(const Board& board) {
  std::map<int, Note> notes;
  const auto key = static_cast<int64_t>(canonical_hash(board));
  database_.select("notes", "position = ?", {key}, [&](const Row& row) {
    notes[move_on(board, cell<int64_t>(row, 1)).index()] = {
        .mark = static_cast<Note::Choice>(cell<int64_t>(row, 2)),
        .text = cell<std::string>(row, 3)};
  });
  return notes;
}

}  // namespace ninuki
