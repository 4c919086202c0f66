#include "records/move_lists.h"

#include <algorithm>
#include <cctype>

#include "base/json.h"
#include "base/text.h"
#include "core/notation.h"
#include "records/pgn.h"

namespace ninuki {
namespace {

// "K10" and "R3U2", but also the mistyped "I10" and "Z99".
bool looks_like_point(std::string_view word) {
  return try_parse_relative(word, kMaxSize) ||
         (word.size() >= 2 && std::isalpha(static_cast<uint8_t>(word[0])) != 0 &&
          std::ranges::all_of(word.substr(1), [](uint8_t c) { return std::isdigit(c) != 0; }));
}

// A title may mention a point ("Openings from K10"), but most of its words are something else.
bool is_prose(std::string_view line) {
  if (line.starts_with('[') || line.starts_with('{')) return false;
  int points = 0;
  int others = 0;
  for (const std::string_view word : split(line, " \t,;.)*\"")) {
    const bool is_number = parse_number<int>(word) && (word != "0" || others > 0);
    if (!is_number) ++(looks_like_point(word) ? points : others);
  }
  return points == 0 || points < others;
}

std::string_view content_of(std::string_view line) {
  line = trim(line);
  const bool has_free_text = line.starts_with('[') || line.starts_with('{');
  if (!has_free_text) line = trim(line.substr(0, line.find('#')));
  // A spreadsheet saves an empty row as its separators.
  return line.find_first_not_of(",; \t") == std::string_view::npos ? std::string_view() : line;
}

bool starts_with_move_one(std::string_view line) {
  return line.starts_with("1.") || line.starts_with("1)");
}

void read_json(std::string_view line, Record& record) {
  const Json object = parse_json(line);
  if (object.contains("version")) check_version(object.at("version"), 1);
  if (object.contains("rules")) {
    record.rules = Rules::parse(object["rules"].get<std::string>());
    record.size = record.rules->size;
  }
  record.moves = parse_moves(object.at("moves").get<std::string>());
  record.result = parse_result(object.value("result", "ongoing"));
}

class ListReader {
 public:
  ListReader(int size, bool is_pgn) : size_(size), is_pgn_(is_pgn) {}

  void read(std::string_view line, const std::string& where) {
    const bool is_tag = is_pgn_ && line.starts_with('[');
    if (records_.empty() || (is_tag ? !in_tags_ : !continues_game(line))) {
      records_.emplace_back().where = where;
      reader_.reset();
      is_numbered_ = starts_with_move_one(line);
      has_ended_ = false;
      lines_ = 0;
    }
    in_tags_ = is_tag;
    ++lines_;
    Record& record = records_.back();
    if (!record.error.empty()) return;
    try {
      reading_json(where, [&] {
        if (is_tag) {
          read_pgn_tag(line, record);
        } else if (line.starts_with('{') && !is_pgn_) {
          read_json(line, record);
        } else {
          read_moves(line, record);
        }
      });
    } catch (const UserError& error) {
      record.error = error.what();
    }
  }

  std::vector<Record> take() { return std::move(records_); }

 private:
  // Outside PGN a game is one line, unless its moves are numbered. Games may be numbered too, but
  // those start on the centre.
  bool continues_game(std::string_view line) const {
    if (is_pgn_) return !has_ended_;
    if (!is_numbered_ || has_ended_ || starts_with_move_one(line)) return false;
    const std::vector<std::string_view> words = move_words(line);
    const bool starts_on_centre =
        !words.empty() &&
        (words[0] == "0" || try_parse_point(words[0]) == Rules{.size = size_}.centre());
    return !starts_on_centre || (lines_ > 1 && line.find_first_of(".)") != std::string_view::npos);
  }

  // Moves, and perhaps a score after them.
  void read_moves(std::string_view line, Record& record) {
    const size_t last_word = line.find_last_of(" \t,;") + 1;
    if (const auto result = result_of_score(line.substr(last_word))) {
      record.result = *result;
      line = line.substr(0, last_word);
      has_ended_ = true;
    }
    if (!reader_) reader_.emplace(record.size.value_or(size_));
    reader_->read(line);
    record.moves = reader_->moves();
  }

  int size_;
  bool is_pgn_;
  std::vector<Record> records_;
  // Of the last of them.
  std::optional<MoveListReader> reader_;
  bool in_tags_ = false;
  bool is_numbered_ = false;
  bool has_ended_ = false;
  int lines_ = 0;
};

}  // namespace

bool is_only_titles(std::string_view text) {
  return std::ranges::all_of(lines_of(text), is_prose, content_of);
}

std::vector<Record> parse_move_lists(std::string_view text, std::string_view name, int size) {
  std::vector<std::string_view> lines = lines_of(text);
  std::ranges::transform(lines, lines.begin(), content_of);
  auto first = std::ranges::find_if_not(lines, is_prose);
  if (first == lines.end()) first = lines.begin();  // With no game below it, prose is no title.
  ListReader reader(size, first != lines.end() && first->starts_with('['));
  for (auto line = first; line != lines.end(); ++line) {
    if (!line->empty()) reader.read(*line, formatted("{}:{}", name, line - lines.begin() + 1));
  }
  return reader.take();
}

}  // namespace ninuki
