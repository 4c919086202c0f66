#include "core/notation.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/error.h"
#include "base/fields.h"
#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr std::string_view kColumns = "ABCDEFGHJKLMNOPQRST";
constexpr std::string_view kDigits = "0123456789";
constexpr size_t kLongestMoveList = 1000;

char stone_letter(const Position& position, Point point) {
  if (position.stones[0].contains(point)) return 'x';
  return position.stones[1].contains(point) ? 'o' : '.';
}

// "12.K10*" becomes "K10", and "12." nothing.
std::string_view without_marks(std::string_view word) {
  const size_t after_number = word.find_first_not_of(kDigits);
  if (after_number != 0 && after_number != std::string_view::npos &&
      (word[after_number] == '.' || word[after_number] == ')')) {
    word.remove_prefix(std::min(word.find_first_not_of(".)", after_number), word.size()));
  }
  while (word.size() > 1 && word.ends_with('*')) word.remove_suffix(1);
  return word;
}

void parse_row(std::string_view row, int y, int size, Position& position) {
  const auto refuse = [&] {
    return UserError("row {} is {}; it must be {} points of x, o and numbers", y + 1, quote(row),
                     size);
  };
  int x = 0;
  for (size_t at = 0; at < row.size();) {
    if (x >= size) throw refuse();
    if (row[at] == 'x' || row[at] == 'o') {
      position.stones[row[at++] == 'x' ? 0 : 1].insert({x++, y});
      continue;
    }
    const size_t end = std::min(row.find_first_not_of(kDigits, at), row.size());
    const int gap = parse_number<int>(row.substr(at, end - at)).value_or(0);
    if (gap < 1 || gap > size) throw refuse();
    x += gap;
    at = end;
  }
  if (x != size) throw refuse();
}

}  // namespace

std::string to_string(Point point) { return kColumns[point.x()] + std::to_string(point.y() + 1); }

std::string to_string(std::span<const Point> moves) {
  std::string text;
  for (const Point move : moves) text += (text.empty() ? "" : " ") + to_string(move);
  return text;
}

std::string to_string(Color color) { return to_string(win_for(color)); }

std::string to_string(Result result) {
  return std::array{"ongoing", "black", "white", "draw"}[static_cast<int>(result)];
}

std::string to_string(Reason reason) {
  return std::array{"none", "five", "captures", "five-and-captures",
                    "no-move"}[static_cast<int>(reason)];
}

std::string to_string(Legality legality) {
  return std::array{
      "legal", "occupied", "off-board", "opening", "double-three", "game-over"}[static_cast<int>(
      legality)];
}

Result parse_result(std::string_view word) {
  std::vector<std::string> words;
  for (const Result result : {Result::kOngoing, Result::kBlack, Result::kWhite, Result::kDraw}) {
    words.push_back(to_string(result));
  }
  return static_cast<Result>(Fields::index_of_choice(word, words));
}

std::optional<Point> try_parse_point(std::string_view word) {
  if (word.size() < 2 || kDigits.find(word[1]) == std::string_view::npos) return std::nullopt;
  const size_t x = kColumns.find(static_cast<char>(std::toupper(static_cast<uint8_t>(word[0]))));
  const int row = parse_number<int>(word.substr(1)).value_or(0);
  if (x == std::string_view::npos || row < 1 || row > kMaxSize) return std::nullopt;
  return Point(static_cast<int>(x), row - 1);
}

Point parse_point(std::string_view word) {
  if (const auto point = try_parse_point(word)) return *point;
  throw UserError("{} is not a point; columns are A to T without I, and rows 1 to 19", quote(word));
}

std::string to_relative(Point point, int size) {
  const auto part = [&](int coordinate, char back, char forth) {
    const int steps = coordinate - size / 2;
    return steps == 0 ? "" : formatted("{}{}", steps < 0 ? back : forth, std::abs(steps));
  };
  const std::string text = part(point.x(), 'L', 'R') + part(point.y(), 'D', 'U');
  return text.empty() ? "0" : text;
}

std::optional<Point> try_parse_relative(std::string_view word, int size) {
  constexpr std::string_view kWays = "lrdu";
  const std::string lower = word == "0" ? "r0" : lower_case(word);
  std::array<std::optional<int>, 2> steps;
  for (size_t at = 0; at < lower.size();) {
    const size_t way = kWays.find(lower[at++]);
    const size_t end = std::min(lower.find_first_not_of(kDigits, at), lower.size());
    const auto count = parse_number<int>(std::string_view(lower).substr(at, end - at));
    if (way >= kWays.size() || !count || *count > size / 2 || steps[way / 2]) return std::nullopt;
    steps[way / 2] = way % 2 == 0 ? -*count : *count;
    at = end;
  }
  if (lower.empty()) return std::nullopt;
  return Point(size / 2 + steps[0].value_or(0), size / 2 + steps[1].value_or(0));
}

std::vector<std::string_view> move_words(std::string_view text) {
  std::vector<std::string_view> words = split(text, " \t,;\"");
  std::ranges::transform(words, words.begin(), without_marks);
  std::erase(words, "");
  return words;
}

void MoveListReader::read(std::string_view text) {
  for (const std::string_view word : move_words(text)) {
    if (moves_.size() == kLongestMoveList) {
      throw UserError("more than {} moves; put each game on a line of its own", kLongestMoveList);
    }
    if (moves_.empty()) is_relative_ = word == "0";
    if (!is_relative_) {
      moves_.push_back(parse_point(word));
    } else if (const auto point = try_parse_relative(word, size_)) {
      moves_.push_back(*point);
    } else {
      throw UserError("{} is not a point relative to the centre; write R3U2 or L1, up to {} steps",
                      quote(word), size_ / 2);
    }
  }
}

std::vector<Point> parse_moves(std::string_view text, int size) {
  MoveListReader reader(size);
  reader.read(text);
  return reader.moves();
}

std::string position_text(const Position& position, int size) {
  std::string text;
  for (int y = size - 1; y >= 0; --y) {
    int gap = 0;
    for (int x = 0; x < size; ++x) {
      const char letter = stone_letter(position, {x, y});
      if (letter == '.') ++gap;
      if (gap > 0 && (letter != '.' || x == size - 1))
        text += std::to_string(std::exchange(gap, 0));
      if (letter != '.') text += letter;
    }
    text += y > 0 ? '/' : ' ';
  }
  return formatted("{}{} {} {}", text, to_string(position.to_move)[0], position.pairs[0],
                   position.pairs[1]);
}

Position parse_position(std::string_view text, int size) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> words = split(lower);
  if (words.size() != 4 || (words[1] != "b" && words[1] != "w")) {
    throw UserError("{} is not a position; write ROWS, b or w, Black's pairs and White's pairs",
                    quote(text));
  }
  const std::vector<std::string_view> rows = split(words[0], "/");
  if (std::ssize(rows) != size) {
    throw UserError("the position has {} rows and the board {}; see --size", rows.size(), size);
  }
  Position position;
  for (int y = 0; y < size; ++y) parse_row(rows[size - 1 - y], y, size, position);
  position.to_move = words[1] == "b" ? Color::kBlack : Color::kWhite;
  for (int side = 0; side < 2; ++side) {
    const auto pairs = parse_number<int>(words[2 + side]);
    if (!pairs) throw UserError("{} is not a number of pairs", quote(words[2 + side]));
    position.pairs[side] = *pairs;
  }
  return position;
}

std::vector<std::string> drawn_rows(const Board& board) {
  const int size = board.rules().size;
  const Position position = board.position();
  std::vector<std::string> rows(size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const auto letter = static_cast<char>(std::toupper(stone_letter(position, {x, y})));
      rows[size - 1 - y] += formatted("{}{}", x == 0 ? "" : " ", letter);
    }
  }
  return rows;
}

bool white_starts(const Rules& rules) { return rules.name().ends_with("pente"); }

std::string side_name(Color color, const Rules& rules) {
  return (color == Color::kBlack) != white_starts(rules) ? "Black" : "White";
}

std::string diagram(const Board& board) {
  int number = board.rules().size;
  std::string text = "  ";
  for (const char column : kColumns.substr(0, number)) text += formatted(" {}", column);
  for (const std::string& row : drawn_rows(board)) text += formatted("\n{:2} {}", number--, row);
  return formatted("{}\nPairs: {} (X) {}, {} (O) {}", text, side_name(Color::kBlack, board.rules()),
                   board.pairs(Color::kBlack), side_name(Color::kWhite, board.rules()),
                   board.pairs(Color::kWhite));
}

}  // namespace ninuki
