#include "core/game.h"

#include <cassert>

#include "base/error.h"
#include "core/notation.h"

namespace ninuki {

void Game::play(Point move) {
  const Legality legality = board_.legality(move);
  if (legality != Legality::kLegal) {
    // Lists and PGN number each pair of moves.
    throw UserError("move {}, {}, is illegal under {} ({}); it is {}'s move {}", moves_.size() + 1,
                    to_string(move), board_.rules().to_string(), to_string(legality),
                    side_name(board_.to_move(), board_.rules()), moves_.size() / 2 + 1);
  }
  played_.push_back(board_.play(move));
  moves_.push_back(move);
  assert(board_.is_consistent());
}

void Game::play(std::span<const Point> moves) {
  for (const Point move : moves) play(move);
}

void Game::undo() {
  board_.undo(played_.back());
  played_.pop_back();
  moves_.pop_back();
  assert(board_.is_consistent());
}

Verdict judge(const Board& start, std::span<const Point> moves) {
  Verdict verdict{.board = start, .illegal = {}};
  for (const Point move : moves) {
    const Legality legality = verdict.board.legality(move);
    if (legality != Legality::kLegal) {
      verdict.illegal = {.move = move, .why = legality};
      break;
    }
    verdict.board.play(move);
    ++verdict.plies;
  }
  return verdict;
}

}  // namespace ninuki
