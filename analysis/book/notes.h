#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "analysis/book/book.h"
#include "core/game.h"

// What the user says of moves. Those marked `play` are the repertoire.
namespace ninuki {

// The note, with whatever is new in another. Where their marks differ its own stays, and the text
// says what the other was.
Note joined(Note note, const Note& other);

// An empty note takes the old one out. One that is too long is a user error.
void put_note(Book& book, MoveKey key, const Note& note);
Note note_on(Book& book, MoveKey key);
// Lets `edit` change the note on the last move of a line, in one transaction, and returns the
// result.
Note edit_note(Book& book, Game line, const std::function<void(Note&)>& edit);

}  // namespace ninuki
