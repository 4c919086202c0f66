#include "records/record.h"

#include <regex>

#include "base/text.h"
#include "core/notation.h"
#include "records/move_lists.h"
#include "records/pgn.h"
#include "records/sgf.h"
#include "records/sgf_syntax.h"

namespace ninuki {
namespace {

// `where` becomes the place of a move that is illegal.
void play_line(const Variation& line, Game& game, std::string& where) {
  try {
    game.play(line.moves);
  } catch (const UserError&) {
    if (const size_t index = game.moves().size() - line.plies_before;
        index < line.lines.numbers.size()) {
      where = formatted("{}:{}", where.substr(0, where.rfind(':')), line.lines.numbers[index]);
    }
    throw;
  }
}

// The game is at the end of the line, and comes back to its start.
void check_variations(const Variation& line, Game& game, std::string& where) {
  for (size_t plies = line.plies_before + line.moves.size(); plies-- > line.plies_before;) {
    game.undo();
    for (const Variation& other : line.variations) {
      if (other.plies_before != plies) continue;
      located("in a variation", [&] { play_line(other, game, where); });
      check_variations(other, game, where);
    }
  }
}

// Why a file that starts so cannot be read, if it is of a kind that people take for one of ours.
std::optional<std::string> foreign_format_of(std::string_view start) {
  constexpr size_t kEnough = 2048;
  const std::string head = lower_case(start.substr(0, kEnough));
  if (head.starts_with("sqlite format 3")) return "a book or another database, not a file of games";
  if (head.find('\0') != std::string::npos) return "not text, so not a file of games";
  static const std::regex gomocup(R"((^|\n)\s*(piskvorky \d+x\d+|\d+,\d+,\d+\s*\n\s*\d+,\d+,\d+))");
  static const std::regex pentai(R"((^|\n)\s*\d+\. *\(\d+, *\d+\))");
  const std::string advice = ", which we do not read; write its moves as K10 L9, or save it as SGF";
  if (std::regex_search(head, gomocup)) return "a Gomocup game (.psq)" + advice;
  if (std::regex_search(head, pentai)) return "a PentAI saved game" + advice;
  return std::nullopt;
}

std::string write_list(const Record& record, bool is_relative) {
  const int size = record.replay().board().rules().size;
  if (record.start != Position() || record.moves.empty()) {
    throw record.fault(formatted("a list of moves cannot hold {}; write it as sgf or pgn",
                                 record.moves.empty() ? "a game with no moves" : "set-up stones"));
  }
  if (!is_relative) return to_string(record.moves) + '\n';
  if (record.moves[0] != Rules{.size = size}.centre()) {
    throw record.fault(
        "relative moves must start on the upper right central point; write it as moves");
  }
  std::string line;
  for (const Point move : record.moves) line += to_relative(move, size) + ' ';
  line.back() = '\n';
  return line;
}

}  // namespace

Record Record::of(const Game& game) {
  Record record;
  record.rules = game.board().rules();
  record.start = game.start();
  record.moves = game.moves();
  return record;
}

Game Record::replay() const {
  if (!error.empty()) throw UserError(UserError::Kind::kBadGame, "{}", error);
  std::string place = where;
  try {
    Game game(rules.value_or(Rules{.size = size.value_or(kMaxSize)}), start);
    play_line(*this, game, place);
    if (!variations.empty()) {
      Game copy = game;
      check_variations(*this, copy, place);
    }
    return game;
  } catch (const UserError& illegal) {
    throw UserError(UserError::Kind::kBadGame, "{}: {}", place, illegal.what());
  }
}

Result Record::result_of(const Game& replayed) const {
  return replayed.board().is_over() ? replayed.board().outcome().result : result;
}

Rules Record::rules_or(const Rules& fallback) const {
  Rules chosen = rules.value_or(fallback);
  chosen.size = size.value_or(chosen.size);
  return chosen;
}

void for_each_record(ByteSource source, std::string_view name, const ReadOptions& options,
                     const std::function<void(Record)>& visit) {
  Input input(std::move(source), name);
  const std::string_view head = input.window();
  const size_t sgf_start = find_sgf_start(head);
  const std::string above = normalize_text(head.substr(0, sgf_start));
  if (const std::optional<std::string> kind = foreign_format_of(above)) {
    Record record;
    record.where = formatted("{}:1", name);
    record.error = formatted("{}: {}", record.where, *kind);
    visit(std::move(record));
    return;
  }
  const bool is_in_comment = above.find('#', above.rfind('\n') + 1) != std::string::npos;
  const bool is_sgf =
      sgf_start != std::string_view::npos && !is_in_comment && is_only_titles(above);
  if (is_sgf) return read_sgf(input, name, options, visit);
  read_move_lists(input, name, options, visit);
}

ByteSource source_of(std::string_view bytes) {
  return [bytes]() mutable {
    const std::string_view chunk = bytes.substr(0, kMegabyte);
    bytes.remove_prefix(chunk.size());
    return std::string(chunk);
  };
}

std::vector<Record> parse_records(std::string_view text, std::string_view name, int size) {
  std::vector<Record> records;
  for_each_record(source_of(text), name, {.size = size},
                  [&](Record record) { records.push_back(std::move(record)); });
  return records;
}

std::vector<Record> parse_records_strictly(std::string_view text, std::string_view name, int size) {
  std::vector<Record> records = parse_records(text, name, size);
  for (const Record& record : records) {
    if (!record.error.empty()) throw UserError("{}", record.error);
  }
  return records;
}

std::string write_record(const Record& record, RecordFormat format) {
  switch (format) {
    case RecordFormat::kPgn:
      return write_pgn(record);
    case RecordFormat::kSgf:
    case RecordFormat::kGoSgf:
    case RecordFormat::kGuiSgf:
      return write_sgf(record, format);
    default:
      return write_list(record, format == RecordFormat::kRelative);
  }
}

}  // namespace ninuki
