#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/board.h"

namespace ninuki {

std::string to_string(Point point);
std::string to_string(std::span<const Point> moves);
// The words of the JSON output.
std::string to_string(Color color);
std::string to_string(Result result);
std::string to_string(Reason reason);
std::string to_string(Legality legality);

// Pente's players give the first player the white stones.
bool white_starts(const Rules& rules);
// "Black" or "White", as players of these rules say it. Flags and JSON use to_string.
std::string side_name(Color color, const Rules& rules);

// The inverse of to_string. Any other word is a user error.
Result parse_result(std::string_view word);

// A point of a 19x19 board, in either letter case.
std::optional<Point> try_parse_point(std::string_view word);
// The same, where anything else is a user error.
Point parse_point(std::string_view word);
// Points between spaces, commas or semicolons. Move numbers ("12.") and capture marks ("K10*")
// are passed over. More than 1000 moves are refused. A list that starts with `0` is in Pente's
// relative notation, counted from the centre of a board of `size`.
std::vector<Point> parse_moves(std::string_view text, int size = kMaxSize);

// The same for a list that comes a line at a time.
class MoveListReader {
 public:
  explicit MoveListReader(int size = kMaxSize) : size_(size) {}

  void read(std::string_view text);
  const std::vector<Point>& moves() const { return moves_; }

 private:
  int size_;
  bool is_relative_ = false;
  std::vector<Point> moves_;
};

// The words of a list of moves, without move numbers and capture marks.
std::vector<std::string_view> move_words(std::string_view text);

// Pente's relative notation: "0" is the centre, and "R3U2" is three right and two up from it.
std::string to_relative(Point point, int size);
std::optional<Point> try_parse_relative(std::string_view word, int size);

// A position in one line: the rows from the top with `/` between them (`x` Black, `o` White, a
// number for so many empty points), the side to move, and the pairs that Black and White hold.
// For example "9/9/9/9/4xo3/9/9/9/9 b 0 0".
std::string position_text(const Position& position, int size);
Position parse_position(std::string_view text, int size);

// The rows from the top, a line each: X for the first player, O for the second, and a dot for an
// empty point.
std::vector<std::string> drawn_rows(const Board& board);
// The same, with coordinates and pairs.
std::string diagram(const Board& board);

}  // namespace ninuki
