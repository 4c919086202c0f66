// Answering defences in bulk. If a step wins after the defender passes, it also wins after any
// defence that changes nothing that the step relies on. The zone holds every point where a stone
// might (Wu and Lin, 2010, "Relevance-zone-oriented proof search for Connect6").
//
// Passes nest, so several such stray stones may be on the board at once. What takes k of them to
// happen is at level k. Of any k passes the outermost has at least k - 1 inside it, so it is enough
// for that one to keep out of level k. docs/proofs.md has the whole argument.
#pragma once

#include <array>

#include "core/board.h"

namespace ninuki {

// Each `add` takes the number of passes that lead to the board. Higher levels are not worked out.
class Zone {
 public:
  // The winner is to move, or the defender's move has ended the game.
  void add_after_defence(const Board& board, Color winner, int passes);
  // Before the winner plays `move`.
  void add_attack(const Board& board, Point move, int passes);
  // After that.
  void add_after_attack(const Board& board, bool has_captured, int passes);
  // For what is too rare to be worth an argument.
  void add_everything() { everything_from_ = 0; }

  // The zone of a position that follows by a move.
  void add(const Zone& later, int passes);
  // The zone of the position that follows by a pass.
  void add_passed(const Zone& later, int passes);

  // After a pass: whether no defence can be answered in bulk, and else those that cannot.
  bool is_everything() const { return everything_from_ == 0; }
  const PointSet& points() const { return levels_[0]; }

 private:
  static constexpr int kLevels = 4;  // Five stray stones make a five anywhere.

  void add_rows_of(const Board& board, Color defender, int passes);
  void add_flanks_of_fives(const Board& board, Color winner);

  std::array<PointSet, kLevels> levels_;  // Level 1 first. Each also applies at those above it.
  int everything_from_ = kLevels;
};

// Adds the ends of all of a side's pairs, where both ends are empty.
void insert_open_flanks(PointSet& points, const Board& board, Color owner);

// Whether a pass of the side to move may stand for its moves. It may not where a stone can be lost
// by being played, or where the count of stones decides what is legal.
inline bool allows_bulk(const Board& board) {
  return !board.rules().self_capture && board.stones_played() > 2;
}

// Hands the turn over, and takes it back when the scope ends.
class TrialPass {
 public:
  explicit TrialPass(Board& board) : board_(board) { board_.switch_sides(); }
  TrialPass(const TrialPass&) = delete;
  TrialPass& operator=(const TrialPass&) = delete;
  ~TrialPass() { board_.switch_sides(); }

 private:
  Board& board_;
};

}  // namespace ninuki
