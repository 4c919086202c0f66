#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "analysis/book/book.h"
#include "core/game.h"

// What the user says of moves. Those marked `play` are the repertoire.
namespace ninuki {

struct Note {
  enum class Choice : uint8_t { kNone, kPlay, kAvoid };
  static constexpr size_t kLongest = 10'000;

  Choice mark = Choice::kNone;
  std::string text;

  bool operator==(const Note&) const = default;
};

// "none", "play" or "avoid".
std::string to_string(Note::Choice mark);
Note::Choice parse_mark(std::string_view word);
// "[play] the text", or nothing.
std::string note_text(const Note& note);

// The move must be legal. An empty note takes the old one out.
void put_note(Book& book, const Board& board, Point move, const Note& note);
// Lets `edit` change the note on the last move of a line, in one transaction, and returns the
// result.
Note edit_note(Book& book, Game line, const std::function<void(Note&)>& edit);
// By the Point::index of the moves' representatives on `board`.
std::map<int, Note> notes_at(Book& book, const Board& board);

}  // namespace ninuki
