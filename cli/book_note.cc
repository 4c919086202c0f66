#include "base/json.h"
#include "book/notes.h"
#include "book/wording.h"
#include "cli/book_input.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "core/notation.h"

namespace ninuki {
namespace {

void run(const Arguments& arguments) {
  Book book(arguments.required("BOOK"));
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
  if (arguments.json()) {
    print(
        "{}",
        to_line({{"move", to_string(move)}, {"mark", to_string(note.mark)}, {"note", note.text}}));
  } else {
    print("{}: {}", to_string(move), note == Note() ? "no note" : note_text(note));
  }
}

}  // namespace

Command book_note_command() {
  return {
      .name = "book note",
      .summary = "Mark the last move of a line, or write a note on it",
      .example = R"(book note my.book --moves "K10 L9" --mark play --text "My main line")",
      .options = with_book_and_line({{"--mark", "MARK", "play (your repertoire), avoid or none"},
                                     {"--text", "TEXT", "The note; \"\" takes it out"}}),
      .run = run};
}

}  // namespace ninuki
