#include "records/move_lists.h"

#include <algorithm>
#include <cctype>
#include <regex>

#include "base/json.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/transitions.h"
#include "records/pgn.h"

namespace ninuki {
namespace {

// "K10" and "R3U2", but also the mistyped "I10", "Z99", "K1O", "10K" and "K10L9".
bool looks_like_point(std::string_view word) {
  static const std::regex form(
      R"(([a-z]\d+)+|[a-z](\d[a-z]|[oil]\d|\d\d[a-z])|[a-z][a-z]\d\d?|\d\d?[a-z])",
      std::regex::icase);
  return word.size() <= 60 &&
         (try_parse_relative(word, kMaxSize) || std::regex_match(word.begin(), word.end(), form));
}

// A title may mention a point ("Openings from K10"), but most of its words are something else.
bool is_prose(std::string_view line) {
  if (line.starts_with('[') || line.starts_with('{')) return false;
  line = line.substr(0, line.find('{'));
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
  const bool has_free_text =
      line.starts_with('[') || line.substr(0, line.find('#')).find('{') != std::string_view::npos;
  if (!has_free_text) line = trim(line.substr(0, line.find('#')));
  // A spreadsheet saves an empty row as its separators.
  return line.find_first_not_of(",; \t") == std::string_view::npos ? std::string_view() : line;
}

bool starts_with_move_one(std::string_view line) {
  return line.starts_with("1.") || line.starts_with("1)");
}

void read_json(std::string_view line, Record& record) {
  const Json object = parse_json(line);
  const bool is_ours = object.contains("version");
  if (is_ours) check_version(object.at("version"), 1);
  if (object.contains("rules")) {
    record.rules =
        (is_ours ? Rules::from_stored : Rules::parse)(object["rules"].get<std::string>());
    record.size = record.rules->size;
  }
  record.moves = parse_moves(object.at("moves").get<std::string>());
  record.result = parse_result(object.value("result", "ongoing"));
  const auto text = [&](const std::string& key) {
    return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
  };
  for (const Color color : kColors) record.players[index_of(color)].name = text(to_string(color));
  if (!text("reason").empty()) record.tags.emplace_back(kEndingTag, text("reason"));
  if (!text("detail").empty()) record.tags.emplace_back("Detail", text("detail"));
}

// The ending that a word in place of a move stands for.
std::optional<std::string> ending_of(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == "resign" || lower == "resigns" || lower == "resigned") return "resigned";
  return lower == "forfeit" ? std::optional(lower) : std::nullopt;
}

// One game, from the lines that belong to it.
class GameLines {
 public:
  GameLines(const std::string& where, std::string_view first_line, const ReadOptions& options,
            bool is_pgn)
      : options_(options), is_pgn_(is_pgn), is_numbered_(starts_with_move_one(first_line)) {
    record_.where = where;
  }

  // A game's tags come together, and a comment may run over any lines but a new game's first.
  bool goes_on_with(std::string_view line) const {
    if (is_pgn_ && line.starts_with('[')) {
      const bool looks_like_tag =
          line.ends_with("\"]") && line.find(" \"") != std::string_view::npos;
      return is_in_tags_ || (is_in_comment_ && !looks_like_tag);
    }
    if (is_in_comment_) return true;
    if (has_ended_) return false;
    return is_pgn_ || continues_column(line) || continues_numbering(line);
  }
  bool is_in_comment() const { return is_in_comment_; }

  void note_line(size_t number) { record_.lines.numbers.resize(record_.moves.size(), number); }

  void read(std::string_view line, const std::string& where) {
    is_in_tags_ = is_pgn_ && !is_in_comment_ && line.starts_with('[');
    ++lines_;
    if (!record_.error.empty()) return;
    try {
      reading_json(where, [&] {
        if (is_in_tags_) {
          tags_.read(line, record_, options_);
        } else if (line.starts_with('{') && !is_pgn_ && lines_ == 1) {
          read_json(line, record_);
          is_json_ = has_ended_ = true;
        } else {
          read_moves_and_comments(line);
        }
      });
    } catch (const UserError& error) {
      record_.error = error.what();
      is_in_comment_ = false;
    }
  }

  Record finish() {
    if (is_pgn_) tags_.finish(record_);
    if (!record_.error.empty()) return std::move(record_);
    if (is_in_comment_) {
      record_.error = record_.fault("a { is never closed").what();
    } else if (record_.moves.empty() && !is_pgn_ && !is_json_) {
      record_.error = record_.fault("no moves; write a game as K10 L9 M13").what();
    }
    return std::move(record_);
  }

 private:
  bool is_central(std::string_view word) const {
    const std::optional<Point> point = try_parse_point(word);
    const auto is_middle = [&](int at) { return std::abs(2 * at - (options_.size - 1)) <= 1; };
    return word == "0" || (point && is_middle(point->x()) && is_middle(point->y()));
  }

  // A single move that cannot start a game goes on with the single moves above it.
  bool continues_column(std::string_view line) const {
    const std::vector<std::string_view> words = move_words(line);
    if (options_.is_game_a_line || !is_column_ || is_numbered_ || words.size() != 1) return false;
    if (!is_central(words[0])) return true;
    const Rules rules{.size = options_.size};
    Position position;
    for (const Point move : record_.moves) position = successor(position, move, rules);
    const Point point = try_parse_point(words[0]).value_or(rules.centre());
    return !position.stones[0].contains(point) && !position.stones[1].contains(point);
  }

  // Games may be numbered too, but those start on the centre.
  bool continues_numbering(std::string_view line) const {
    if (!is_numbered_ || starts_with_move_one(line)) return false;
    const std::vector<std::string_view> words = move_words(line);
    const bool starts_on_centre = !words.empty() && is_central(words[0]);
    return !starts_on_centre || (lines_ > 1 && line.find_first_of(".)") != std::string_view::npos);
  }

  void read_moves_and_comments(std::string_view line) {
    for (bool starts_line = true; !line.empty(); starts_line = false) {
      const size_t end = std::min(line.find_first_of(is_in_comment_ ? "}" : "{#"), line.size());
      if (is_in_comment_) {
        std::string& comment = record_.remarks[record_.moves.size()].comment;
        if (!comment.empty() && end > 0) comment += starts_line ? ' ' : '\n';
        comment += trim(line.substr(0, end));
      } else {
        read_moves(trim(line.substr(0, end)));
      }
      if (end == line.size() || line[end] == '#') return;
      is_in_comment_ = !is_in_comment_;
      line.remove_prefix(end + 1);
    }
  }

  // Moves, and then perhaps a resignation and a score.
  void read_moves(std::string_view text) {
    const auto last_word = [&] { return text.substr(text.find_last_of(" \t,;") + 1); };
    const auto drop_last_word = [&] {
      text.remove_suffix(last_word().size());
      text = text.substr(0, text.find_last_not_of(" \t,;") + 1);
    };
    const std::optional<Result> score = result_of_score(last_word());
    if (score) drop_last_word();
    const std::optional<std::string> ending = ending_of(last_word());
    if (ending) drop_last_word();
    if (!reader_) reader_.emplace(record_.size.value_or(options_.size));
    is_column_ &= move_words(text).size() <= 1;
    reader_->read(text);
    record_.moves = reader_->moves();
    if (score && (*score != Result::kOngoing || !has_resigned_)) record_.result = *score;
    if (ending) {
      const Color mover =
          record_.moves.size() % 2 == 0 ? record_.start.to_move : opponent(record_.start.to_move);
      if (record_.result == Result::kOngoing) record_.result = win_for(opponent(mover));
      record_.tags.emplace_back(kEndingTag, *ending);
      has_resigned_ = true;
    }
    has_ended_ |= score || (ending && !is_pgn_);  // In PGN the score is still to come.
  }

  ReadOptions options_;
  bool is_pgn_;
  bool is_numbered_;
  Record record_;
  PgnTags tags_;
  std::optional<MoveListReader> reader_;
  int64_t lines_ = 0;
  bool is_json_ = false;
  bool is_column_ = true;
  bool is_in_tags_ = false;
  bool is_in_comment_ = false;
  bool has_resigned_ = false;
  bool has_ended_ = false;
};

}  // namespace

bool is_only_titles(std::string_view text) {
  return std::ranges::all_of(lines_of(text), is_prose, content_of);
}

void read_move_lists(Input& input, std::string_view name, const ReadOptions& options,
                     const std::function<void(Record)>& visit) {
  std::optional<GameLines> game;
  std::optional<Record> first_title;
  bool is_pgn = false;
  for (int64_t number = 1; const std::optional<std::string> text = input.next_line(); ++number) {
    const std::string_view line = game && game->is_in_comment() ? trim(*text) : content_of(*text);
    if (line.empty()) continue;
    const std::string where = formatted("{}:{}", name, number);
    if (!game && is_prose(line)) {
      GameLines as_game(where, line, options, false);
      as_game.read(line, where);
      if (!first_title) first_title = as_game.finish();
      continue;
    }
    if (!game) is_pgn = line.starts_with('[');
    if (game && !game->goes_on_with(line))
      visit(std::exchange(game, std::nullopt).value().finish());
    if (!game) game.emplace(where, line, options, is_pgn);
    game->read(line, where);
    game->note_line(number);
  }
  // With no game below it, prose is no title, and its fault is worth hearing.
  if (game) {
    visit(game->finish());
  } else if (first_title) {
    visit(std::move(*first_title));
  }
}

}  // namespace ninuki
