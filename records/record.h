#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "core/game.h"

namespace ninuki {

enum class Judgement : uint8_t { kNone, kGood, kInaccuracy, kMistake, kBlunder };

struct Remark {
  std::string comment;
  Judgement judgement = Judgement::kNone;
  // SGF's other properties, such as labels and marks, by name. The values are still escaped.
  std::map<std::string, std::vector<std::string>> properties;

  bool operator==(const Remark&) const = default;
};

// The line of the file that each move is on, if that is known. It is no part of the game.
struct MoveLines {
  std::vector<size_t> numbers;

  bool operator==(const MoveLines&) const { return true; }
};

// Moves, with their remarks and the other lines that branch off them.
struct Variation {
  size_t plies_before = 0;  // From the start of the game to its first move.
  std::vector<Point> moves;
  std::map<size_t, Remark> remarks;  // By the plies played, so 0 is before the game's first move.
  std::vector<Variation> variations;
  MoveLines lines;

  bool operator==(const Variation&) const = default;
};

struct RecordedPlayer {
  std::string name;
  std::optional<int> rating;

  bool operator==(const RecordedPlayer&) const = default;
};

// One game as a file gives it. Nothing says yet that its moves are legal.
struct Record : Variation {
  std::string where;  // "games.pgn:12", the line on which it starts.
  std::optional<Rules> rules;
  std::optional<int> size;  // If the file states it, with or without rules.
  Position start;
  Result result = Result::kOngoing;       // As recorded: a resignation is not on the board.
  std::array<RecordedPlayer, 2> players;  // By colour.
  std::string date;                       // As 2006-05-30, where the file's form is a known one.
  std::vector<std::pair<std::string, std::string>> tags;  // All else that it says of the game.
  std::string error;  // Why it could not be read, with the file and line.
  std::string
      foreign_rules;  // A game that we do not play, if the file names one and was overruled.

  static Record of(const Game& game);

  // The main line, under `rules` or else the default ones. If the record has an error, or an
  // illegal move in any variation, that is a user error that gives the file and line.
  Game replay() const;
  // Its own rules or else `fallback`, on the board that the file states.
  Rules rules_or(const Rules& fallback) const;
  // The board's result, or else the recorded one.
  Result result_of(const Game& replayed) const;
  // An error to throw where this game, and no other, cannot be used.
  UserError fault(std::string_view cause) const {
    return {UserError::Kind::kBadGame, "{}: {}", where, cause};
  }
};

// Reads a collection of games, finding its format from the content: SGF, pente.org's PGN, lists of
// moves, or JSON lines as a match saves them. docs/records.md describes them. A bad game has an
// `error`, and the rest are still read. `name` is for messages, `text` has been through
// normalize_text, and `size` places the centre for the relative notation.
std::vector<Record> parse_records(std::string_view text, std::string_view name,
                                  int size = kMaxSize);

// The same, where any bad game is a user error.
std::vector<Record> parse_records_strictly(std::string_view text, std::string_view name,
                                           int size = kMaxSize);

struct ReadOptions {
  int size = kMaxSize;
  bool overrides_rules = false;  // The caller has rules of its own, so the file may name any.
  bool is_game_a_line = false;   // Or else a column of single moves is one game.
};

// The same for a file of any size, in the bytes that it was saved in.
void for_each_record(ByteSource source, std::string_view name, const ReadOptions& options,
                     const std::function<void(Record)>& visit);
// For bytes in memory, which must outlive it.
ByteSource source_of(std::string_view bytes);

enum class RecordFormat : uint8_t { kMoves, kRelative, kPgn, kSgf, kGoSgf, kGuiSgf };
// As `convert --to` takes them, in that order.
inline std::vector<std::string> record_format_names() {
  return {"moves", "relative", "pgn", "sgf", "go-sgf", "gui-sgf"};
}

// One legal game, ending in a line break. Only SGF holds variations and remarks, and the lists hold
// the moves alone. A game that would come back from the format as another is a user error.
std::string write_record(const Record& record, RecordFormat format);

}  // namespace ninuki
