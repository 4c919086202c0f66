#include "records/record.h"

#include "core/notation.h"
#include "records/move_lists.h"
#include "records/pgn.h"
#include "records/sgf.h"
#include "records/sgf_syntax.h"

namespace ninuki {
namespace {

// The game is at the end of the line, and comes back to its start.
void check_variations(const Variation& line, Game& game) {
  for (size_t plies = line.plies_before + line.moves.size(); plies-- > line.plies_before;) {
    game.undo();
    for (const Variation& other : line.variations) {
      if (other.plies_before != plies) continue;
      located("in a variation", [&] { game.play(other.moves); });
      check_variations(other, game);
    }
  }
}

std::string write_list(const Record& record, bool is_relative) {
  const int size = record.replay().board().rules().size;
  if (record.start != Position() || record.moves.empty()) {
    throw record.fault(formatted("a list of moves cannot hold {}; write it as sgf or pgn",
                                 record.moves.empty() ? "a game with no moves" : "set-up stones"));
  }
  if (!is_relative) return to_string(record.moves) + '\n';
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
  try {
    Game game(rules.value_or(Rules{.size = size.value_or(kMaxSize)}), start);
    game.play(moves);
    if (!variations.empty()) {
      Game copy = game;
      check_variations(*this, copy);
    }
    return game;
  } catch (const UserError& illegal) {
    throw fault(illegal.what());
  }
}

Result Record::result_of(const Game& replayed) const {
  return replayed.board().is_over() ? replayed.board().outcome().result : result;
}

std::vector<Record> parse_records(std::string_view text, std::string_view name, int size) {
  const size_t sgf_start = find_sgf_start(text);
  if (sgf_start != std::string_view::npos) {
    const std::string_view above = text.substr(0, sgf_start);
    const bool is_in_comment = above.find('#', above.rfind('\n') + 1) != std::string_view::npos;
    if (!is_in_comment && is_only_titles(above)) return parse_sgf(text, name);
  }
  return parse_move_lists(text, name, size);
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
      return write_sgf(record, format == RecordFormat::kGoSgf);
    default:
      return write_list(record, format == RecordFormat::kRelative);
  }
}

}  // namespace ninuki
