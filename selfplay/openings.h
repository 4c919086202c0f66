#pragma once

#include <functional>
#include <unordered_set>
#include <vector>

#include "base/files.h"
#include "base/random.h"
#include "core/board.h"

namespace ninuki {

using Opening = std::vector<Point>;

// The expected result of a position for its side to move, from -1 to 1.
using OpeningEvaluator = std::function<float(const Board&)>;

// Legal moves from the empty board that do not end the game: the centre, then random points in a
// small square around `anchor`.
Opening random_opening(const Rules& rules, int stones, Point anchor, Random& random);

// From a file of games. One that is illegal, over or set up is a user error, and so is none at all
// or more than a million. `places` gets each one's file and line.
std::vector<Opening> read_openings(const Path& path, const Rules& rules,
                                   std::vector<std::string>* places = nullptr);

Board board_after(const Rules& rules, const Opening& opening);

// An endless series of openings for matches: balanced, and distinct under symmetry. From uneven
// starts the same colour wins both games of a pair, which says nothing of the players.
class OpeningSeries {
 public:
  // What counts as even. The tolerance grows with each miss, so that a judge who finds nothing
  // even still gives an answer.
  struct Evenness {
    float tolerance;
    float growth;
  };
  static constexpr Evenness kRoughlyEven = {.tolerance = 0.15F, .growth = 0.002F};
  static constexpr Evenness kSharplyEven = {.tolerance = 0.1F, .growth = 0.00005F};

  OpeningSeries(const Rules& rules, OpeningEvaluator value_of, Random random,
                Evenness evenness = kRoughlyEven)
      : rules_(rules), value_of_(std::move(value_of)), random_(random), evenness_(evenness) {}

  Opening next();

 private:
  Rules rules_;
  OpeningEvaluator value_of_;
  Random random_;
  Evenness evenness_;
  std::unordered_set<uint64_t> given_;
};

}  // namespace ninuki
