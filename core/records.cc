#include "core/records.h"

#include <algorithm>
#include <cctype>

#include "base/format.h"
#include "base/json.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

// "K10", but also the mistyped "I10" and "Z99".
bool looks_like_point(std::string_view word) {
  return word.size() >= 2 && std::isalpha(static_cast<uint8_t>(word[0])) != 0 &&
         std::ranges::all_of(word.substr(1), [](uint8_t c) { return std::isdigit(c) != 0; });
}

// A title may mention a point ("Openings from K10"), but most of its words are something else.
bool is_prose(std::string_view line) {
  if (line.starts_with('[') || line.starts_with('{')) return false;
  int points = 0;
  int others = 0;
  for (const std::string_view word : split(line, " \t,;.*\"")) {
    if (!parse_number<int>(word)) ++(looks_like_point(word) ? points : others);
  }
  return points == 0 || points < others;
}

std::optional<Result> result_of_score(std::string_view word) {
  if (word == "1-0") return Result::kBlack;
  if (word == "0-1") return Result::kWhite;
  if (word == "1/2-1/2") return Result::kDraw;
  if (word == "*") return Result::kOngoing;
  return std::nullopt;
}

// Moves, and perhaps a score after them.
void read_moves(std::string_view line, Record& record) {
  const size_t last_word = line.find_last_of(" \t") + 1;
  if (const auto result = result_of_score(line.substr(last_word))) {
    record.result = *result;
    line = line.substr(0, last_word);
  }
  const std::vector<Point> moves = parse_moves(line);
  record.moves.insert(record.moves.end(), moves.begin(), moves.end());
}

void read_json(std::string_view line, Record& record) {
  const Json object = parse_json(line);
  if (object.contains("version")) check_version(object, 1);
  record.moves = parse_moves(object.at("moves").get<std::string>());
  if (object.contains("rules")) record.rules = Rules::parse(object["rules"].get<std::string>());
  record.result = parse_result(object.value("result", "ongoing"));
}

Rules rules_of_variant(std::string_view variant) {
  std::string name = lower_case(variant);
  std::ranges::replace(name, ' ', '-');
  if (name.starts_with("speed-")) name.erase(0, 6);
  return located("a variant that we do not play", [&] { return Rules::parse(name); });
}

// [Name "value"]
void read_tag(std::string_view line, Record& record) {
  const size_t open = line.find('"');
  const size_t close = line.rfind('"');
  if (open == close || !line.ends_with(']')) {
    throw UserError("{} is not a tag; write [Name \"value\"]", quote(line));
  }
  const std::string name = lower_case(trim(line.substr(1, open - 1)));
  const std::string_view value = trim(line.substr(open + 1, close - open - 1));
  if (name == "game") record.rules = rules_of_variant(value);
  if (name == "result") record.result = result_of_score(value).value_or(Result::kOngoing);
}

std::string_view content_of(std::string_view line) {
  line = trim(line);
  const bool has_free_text = line.starts_with('[') || line.starts_with('{');
  if (!has_free_text) line = trim(line.substr(0, line.find('#')));
  // A spreadsheet saves an empty row as its separators.
  return line.find_first_not_of(",; \t") == std::string_view::npos ? std::string_view() : line;
}

}  // namespace

std::vector<Record> parse_records(std::string_view text, std::string_view name) {
  std::vector<std::string_view> lines = lines_of(text);
  std::ranges::transform(lines, lines.begin(), content_of);
  auto first = std::ranges::find_if_not(lines, is_prose);
  if (first == lines.end()) first = lines.begin();  // With no game below it, prose is no title.
  const bool is_pgn = first != lines.end() && first->starts_with('[');

  std::vector<Record> records;
  bool in_tags = false;
  for (auto line = first; line != lines.end(); ++line) {
    if (line->empty()) continue;
    const std::string where = formatted("{}:{}", name, line - lines.begin() + 1);
    const bool is_tag = is_pgn && line->starts_with('[');
    if (!is_pgn || (is_tag && !in_tags)) records.emplace_back().where = where;
    in_tags = is_tag;
    Record& record = records.back();
    if (!record.error.empty()) continue;
    try {
      const auto read = line->starts_with('{') ? read_json : read_moves;
      reading_json(where, [&] { (is_tag ? read_tag : read)(*line, record); });
    } catch (const UserError& error) {
      record.error = error.what();
    }
  }
  return records;
}

std::vector<Record> parse_records_strictly(std::string_view text, std::string_view name) {
  std::vector<Record> records = parse_records(text, name);
  for (const Record& record : records) {
    if (!record.error.empty()) throw UserError("{}", record.error);
  }
  return records;
}

}  // namespace ninuki
