#include "selfplay/openings.h"

#include <cmath>

#include "base/error.h"
#include "core/symmetry.h"
#include "records/record.h"

namespace ninuki {

Opening random_opening(const Rules& rules, int stones, Point anchor, Random& random) {
  Board board(rules);
  Opening opening = {rules.centre()};
  board.play(rules.centre());
  const int reach = random.between(2, 5);
  // The square widens where it has no legal point, as for Pente's second stone.
  for (int misses = 0; std::ssize(opening) < stones;) {
    const int radius = std::min(reach + misses / 16, rules.size);
    const int dx = random.between(-radius, radius);
    const Point move(anchor.x() + dx, anchor.y() + random.between(-radius, radius));
    ++misses;
    if (!board.is_legal(move)) continue;
    const Board::Played played = board.play(move);
    if (board.is_over()) {
      board.undo(played);
      continue;
    }
    opening.push_back(move);
    misses = 0;
  }
  return opening;
}

std::vector<Opening> read_openings(const Path& path, const Rules& rules,
                                   std::vector<std::string>* places) {
  constexpr size_t kMostOpenings = 1'000'000;
  std::vector<Opening> openings;
  const ReadOptions options{.size = rules.size, .overrides_rules = true};
  for_each_record(open_source(path), path.string(), options, [&](const Record& record) {
    if (!record.error.empty()) throw UserError("{}", record.error);
    located(record.where, [&] {
      if (record.start != Position() || record.size.value_or(rules.size) != rules.size) {
        throw UserError("an opening must be moves on an empty board of size {}", rules.size);
      }
      if (openings.size() == kMostOpenings) throw UserError("more than {} openings", kMostOpenings);
      Game game(rules);
      game.play(record.moves);
      if (game.board().is_over()) throw UserError("this opening ends the game; shorten it");
    });
    openings.push_back(record.moves);
    if (places != nullptr) places->push_back(record.where);
  });
  if (openings.empty()) {
    throw UserError("{}: no openings; write one on each line, such as K10 L9 M11", path.string());
  }
  return openings;
}

Board board_after(const Rules& rules, const Opening& opening) {
  Board board(rules);
  for (const Point move : opening) board.play(move);
  return board;
}

Opening OpeningSeries::next() {
  for (float tolerance = evenness_.tolerance;; tolerance += evenness_.growth) {
    Opening opening = random_opening(rules_, random_.between(3, 7), rules_.centre(), random_);
    const Board board = board_after(rules_, opening);
    if (std::abs(value_of_(board)) <= tolerance && given_.insert(canonical_hash(board)).second) {
      return opening;
    }
  }
}

}  // namespace ninuki
