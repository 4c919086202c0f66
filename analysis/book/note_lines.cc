#include "analysis/book/note_lines.h"

#include <unordered_set>

#include "analysis/book/page.h"
#include "base/error.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr int kMostMovesOff = 2;
constexpr int64_t kMostProbes = 5'000'000;

using Lines = std::map<int64_t, std::optional<Game>>;  // By the key of the position at the end.

class LineFinder {
 public:
  LineFinder(Book& book, Lines& lines) : book_(book), lines_(lines) {
    for (const auto& [key, line] : lines) missing_ += static_cast<int>(!line);
  }

  void run() {
    spread_from(Game(book_.rules()));
    for (int moves_off = 1; moves_off <= kMostMovesOff; ++moves_off) {
      probes_ = 0;
      for (size_t i = 0; i < known_.size() && missing_ > 0 && probes_ < kMostProbes; ++i) {
        Game game = game_of(known_[i]);
        probe(game, moves_off);
      }
    }
  }

 private:
  Game game_of(const std::vector<Point>& moves) const {
    Game game(book_.rules());
    game.play(moves);
    return game;
  }

  void meet(const Game& game) {
    const uint64_t key = canonical_hash(game.board());
    if (!seen_.insert(key).second) return;
    known_.push_back(game.moves());
    const auto wanted = lines_.find(static_cast<int64_t>(key));
    if (wanted == lines_.end() || wanted->second) return;
    wanted->second = game;
    --missing_;
  }

  void spread_from(const Game& start) {
    size_t next = known_.size();
    for (meet(start); next < known_.size() && missing_ > 0; ++next) {
      Game game = game_of(known_[next]);
      for (const PageMove& move : read_page(book_, game.board(), {.longest_line = 1}).moves) {
        if (!move.is_followed && move.tally.games == 0 && move.note == Note()) continue;
        game.play(move.move);
        meet(game);
        game.undo();
      }
    }
  }

  void probe(Game& game, int moves_off) {
    for (const Point move : game.board().legal_moves()) {
      game.play(move);
      ++probes_;
      if (moves_off > 1) {
        probe(game, moves_off - 1);
      } else if (lines_.contains(static_cast<int64_t>(canonical_hash(game.board())))) {
        spread_from(game);
      }
      game.undo();
    }
  }

  Book& book_;
  Lines& lines_;
  int missing_ = 0;
  int64_t probes_ = 0;
  std::vector<std::vector<Point>> known_;
  std::unordered_set<uint64_t> seen_;
};

std::optional<Game> stored_line(Book& book, int64_t key) {
  if (!book.keeps_lines()) return std::nullopt;
  const std::optional<Row> row = book.database().select_one("lines", "position = ?", {key});
  if (!row) return std::nullopt;
  return located(book.path().string(), [&] {
    Game line(book.rules(), parse_position(cell<std::string>(*row, 1), book.rules().size));
    line.play(parse_moves(cell<std::string>(*row, 2)));
    return line;
  });
}

}  // namespace

std::vector<NotedMove> all_notes(Book& book) {
  std::vector<NotedMove> notes;
  book.database().read([&] {
    Lines lines;
    book.database().select("notes", "1", {}, [&](const Row& row) {
      const MoveKey key{.position = cell<int64_t>(row, 0), .move = cell<int64_t>(row, 1)};
      notes.push_back({.key = key, .note = note_on(book, key), .line = {}});
      lines[key.position] = stored_line(book, key.position);
    });
    LineFinder(book, lines).run();
    for (NotedMove& noted : notes) {
      noted.line = lines[noted.key.position];
      if (noted.line) noted.line->play(book.move_on(noted.line->board(), noted.key.move));
    }
  });
  return notes;
}

int64_t copy_notes(Book& book, Book& other) {
  int64_t changed = 0;
  for (const NotedMove& theirs : all_notes(other)) {
    const Note ours = note_on(book, theirs.key);
    const Note both = joined(ours, theirs.note);
    if (both == ours) continue;
    ++changed;
    if (theirs.line) {
      edit_note(book, *theirs.line, [&](Note& note) { note = both; });
    } else {
      put_note(book, theirs.key, both);
    }
  }
  return changed;
}

}  // namespace ninuki
