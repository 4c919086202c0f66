#pragma once

#include <array>
#include <cstdint>

#include "core/grid.h"
#include "core/point.h"
#include "core/rules.h"

namespace ninuki {

enum class Result : uint8_t { kOngoing, kBlack, kWhite, kDraw };
enum class Reason : uint8_t { kNone, kFive, kCaptures, kFiveAndCaptures, kNoMove };
enum class Legality : uint8_t { kLegal, kOccupied, kOffBoard, kOpening, kDoubleThree, kGameOver };

constexpr Result win_for(Color color) {
  return color == Color::kBlack ? Result::kBlack : Result::kWhite;
}
// 1, -1, or 0 if nobody has won.
constexpr int value_for(Color color, Result result) {
  return static_cast<int>(result == win_for(color)) -
         static_cast<int>(result == win_for(opponent(color)));
}

struct Outcome {
  Result result = Result::kOngoing;
  Reason reason = Reason::kNone;

  bool operator==(const Outcome&) const = default;
};

// Everything that tells one position from another. The default is the start of a game.
struct Position {
  std::array<PointSet, 2> stones;  // By colour.
  std::array<int, 2> pairs{};      // Captured by each colour.
  Color to_move = Color::kBlack;

  bool operator==(const Position&) const = default;
};

// A game in progress under the rules of docs/rules.md.
class Board {
 public:
  // What it takes to take a move back.
  struct Played {
    Point point;
    uint8_t captures = 0;  // As from Grid::captures_from.
    uint8_t brackets = 0;  // As from Grid::brackets_at, where the rules take those pairs off.
  };

  // A position that is impossible or already won is a user error.
  explicit Board(const Rules& rules = {}, const Position& position = {});

  const Rules& rules() const { return rules_; }
  const Grid& grid() const { return grid_; }
  Color to_move() const { return to_move_; }
  int pairs(Color color) const { return pairs_[index_of(color)]; }
  // Stones on the board plus twice the pairs. From the empty board that is the moves played, unless
  // one stone was lost in two pairs at once.
  int stones_played() const { return stones_played_; }
  Outcome outcome() const { return outcome_; }
  bool is_over() const { return outcome_.result != Result::kOngoing; }
  Position position() const;
  // Of the stones, the pairs and the side to move.
  uint64_t hash() const;

  Legality legality(Point point) const;
  bool is_legal(Point point) const { return legality(point) == Legality::kLegal; }
  PointSet legal_moves() const;
  // The points that the double-three ban denies to the side to move.
  PointSet forbidden_points() const;

  // The stones that must all be safe from capture for this five to win at once.
  Five stones_at_stake(Five five, Color owner) const {
    return rules_.boat_ending ? grid_.whole_row(five, owner) : five;
  }
  // Whether it wins at once. One of its stones may be still to be played, if that captures nothing.
  bool is_perfect(Five five, Color owner) const {
    return !rules_.breakable_five || !grid_.can_be_broken(stones_at_stake(five, owner), owner);
  }

  // The move must be legal. A trial move needs only an empty point and a game that is not over.
  Played play(Point point);
  // Takes back the last move.
  void undo(Played played);
  // Hands the turn over, to ask what the other side threatens. It is no move of the game.
  void switch_sides() { to_move_ = opponent(to_move_); }

  // For asserts and tests: whether all that moves keep up to date is as if worked out afresh.
  bool is_consistent() const;

 private:
  // The marks of the fives that the opponent had before a move, by direction.
  using StandingFives = std::array<PointSet, kDirections>;

  bool breaks_opening_rule(Point point) const;
  bool is_banned(Point point) const;
  bool has_legal_move() const;
  bool has_perfect_five(Color color) const;
  Played place(Point point);
  void toggle_bracketed(Played played, Color mover, int sign);
  Outcome judge(Color mover, const StandingFives* stood) const;

  Grid grid_;
  Rules rules_;
  std::array<int, 2> pairs_{};
  int stones_played_ = 0;
  Color to_move_ = Color::kBlack;
  Outcome outcome_;
};

// Plays a move, and takes it back when the scope ends.
class TrialMove {
 public:
  TrialMove(Board& board, Point point) : board_(board), played_(board.play(point)) {}
  TrialMove(const TrialMove&) = delete;
  TrialMove& operator=(const TrialMove&) = delete;
  ~TrialMove() { board_.undo(played_); }

 private:
  Board& board_;
  Board::Played played_;
};

}  // namespace ninuki
