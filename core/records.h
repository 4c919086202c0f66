#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/board.h"

namespace ninuki {

// One game as a file gives it. Nothing says yet that its moves are legal.
struct Record {
  std::string where;  // "games.pgn:12", the line on which it starts.
  std::optional<Rules> rules;
  std::vector<Point> moves;
  Result result = Result::kOngoing;  // As recorded: a resignation is not on the board.
  std::string error;                 // Why it could not be read, with the file and line.
};

// Reads a collection of games, finding its format from the content: a list of moves on each line,
// pente.org's PGN, or a JSON object with `moves` on each line, as a match saves them. Blank lines,
// `#` comments and a title are passed over. A bad game has an `error`, and the rest are still read.
// `name` is for messages, and `text` has been through normalize_text.
std::vector<Record> parse_records(std::string_view text, std::string_view name);

// The same, where any bad game is a user error.
std::vector<Record> parse_records_strictly(std::string_view text, std::string_view name);

}  // namespace ninuki
