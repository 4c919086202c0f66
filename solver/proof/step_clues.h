// What step_packing.cc knows when it comes to a step: the stones, and the steps met so far. Stored
// proofs depend on all of it, and so on what Grid marks. None of it bears on whether they are true.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/board.h"
#include "core/grid.h"
#include "solver/proof/bit_coder.h"
#include "solver/proof/strategy.h"

namespace ninuki {

// In place of a point's index: a pass, or the move of kWinAtOnce.
inline constexpr uint32_t kNoPoint = kMaxPoints;

PointSet defences_of(const Strategy::Step& step);
// Where a step and its answers play.
PointSet points_played_in(const Strategy& strategy, StepId id);

// Puts a stone down, with its captures, until the scope ends. It does nothing on a taken point,
// since a step may be first met where it is of no use.
class SketchedStone {
 public:
  SketchedStone(Grid& grid, Color color, Point point);
  SketchedStone(const SketchedStone&) = delete;
  SketchedStone& operator=(const SketchedStone&) = delete;
  ~SketchedStone() { toggle(); }

 private:
  void toggle();

  Grid& grid_;
  Color color_;
  Point point_;
  std::optional<uint8_t> captures_;
};

// Where each side could make a five, a four or a capture.
struct ForcingPoints {
  struct Side {
    PointSet fives;
    PointSet fours;
    PointSet captures;
  };

  ForcingPoints(const Grid& grid, Color winner);

  // Which of the six sets have the point.
  int kinds_at(Point point) const;
  // Whether either side threatens a five, and the winner two.
  int urgency() const {
    return 2 * std::min(attack.fives.size(), 2) + (defence.fives.empty() ? 0 : 1);
  }

  Side attack;
  Side defence;
};

// The stones on the way to a step.
class Sketch {
 public:
  static constexpr int kTaken = -1;

  Sketch(const Position& start, Color winner);

  SketchedStone attack(Point point) { return {grid_, winner_, point}; }
  SketchedStone defend(Point point) { return {grid_, opponent(winner_), point}; }

  ForcingPoints forcing_points() const { return {grid_, winner_}; }
  // As `forcing` has them for an empty point. A stone is kTaken, and kNoPoint a kind of its own.
  int kinds_at(uint32_t index, const ForcingPoints& forcing) const;
  Clue lines_through(Point point) const;
  // How a step jars with the stones: by points that are taken, and forcing defences that it lacks.
  Clue misfit(const Strategy& strategy, StepId id, const ForcingPoints& forcing) const;

 private:
  Grid grid_{kMaxSize, false};
  Color winner_;
};

// Guesses, in the order that they were first made.
class Guesses {
 public:
  struct Guess {
    uint32_t value;
    uint32_t sources;  // A bit for each source that made it.
  };

  void add(uint32_t value, int source);
  void add(const PointSet& points, int source);
  std::span<const Guess> all() const { return guesses_; }

 private:
  std::vector<Guess> guesses_;
};

class StepMemory {
 public:
  static constexpr int kDepth = 3;
  using Recent = std::array<StepId, kDepth>;

  // The last steps that were filed under this clue, or one like it by chance. The newest is first.
  const Recent& recall(Clue clue) const { return recent_[clue >> (64 - kSlotBits)]; }
  void file(Clue clue, StepId step);

  // Every use of a step, by its move.
  void add_use(Point move, StepId step);
  // How many uses of that move ago this step had its last, from 1.
  uint32_t age(Point move, StepId step) const;
  // The reverse. An age that no use has is a user error.
  StepId used(Point move, uint32_t age) const;

 private:
  static constexpr int kSlotBits = 20;

  std::vector<Recent> recent_ = std::vector<Recent>(size_t{1} << kSlotBits);
  std::array<std::vector<StepId>, kMaxPoints> uses_;
  std::vector<uint32_t> last_use_;
};

}  // namespace ninuki
