#pragma once

#include <optional>
#include <vector>

#include "analysis/review/chosen_moves.h"
#include "core/game.h"

namespace ninuki {

// A position in which every legal move is proved either to win or to lose.
struct Puzzle {
  Position position;
  std::vector<Point> wins;
  int plies = 0;  // Of the quickest win that was found.
  int grade = 1;  // From 1 to 5, by its length and by how little the network expects the move.
};

// The earliest in the game's last moves that is not a win at once, if there is one.
std::optional<Puzzle> find_puzzle(Engine& engine, Game game);

// What comes of a move that is meant to win: its proof or value, and the best defence in its line.
AnalyzedMove try_move(Engine& engine, const Board& board, Point move, const std::stop_token& stop);

}  // namespace ninuki
