#include "analysis/book/notes.h"
#include "analysis/wording/wording.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"
#include "core/notation.h"

namespace ninuki {
namespace {

void run_book_note(const Arguments& arguments) {
  Book book(own_book_path(arguments));
  const Game line = lines_for(book, arguments).front();
  if (line.moves().empty())
    throw UserError("--moves: give the line, up to the move that it is about");
  if (!arguments.has("--mark") && !arguments.has("--text"))
    throw UserError("give --mark, --text or both");
  const Point move = line.moves().back();
  const Note note = edit_note(book, line, [&](Note& edited) {
    if (const auto mark = arguments.text("--mark")) {
      edited.mark = located("--mark", [&] { return parse_mark(*mark); });
    }
    edited.text = arguments.text("--text").value_or(edited.text);
  });
  report(arguments,
         {{"move", to_string(move)}, {"mark", to_string(note.mark)}, {"note", note.text}}, "{}: {}",
         to_string(move), note == Note() ? "no note" : note_text(note));
}

}  // namespace

Command book_note_command() {
  return {
      .name = "book note",
      .summary = "Mark the last move of a line, or write a note on it",
      .example = R"(book note my.book --moves "K10 L9" --mark play --text "My main line")",
      .options = with_book_and_line({{"--mark", "MARK", "play (your repertoire), avoid or none"},
                                     {"--text", "TEXT", "The note; \"\" takes it out"}}),
      .run = run_book_note};
}

}  // namespace ninuki
