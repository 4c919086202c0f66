#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "arena/match/referee.h"
#include "arena/match/statistics.h"
#include "base/files.h"

namespace ninuki {

// What makes two matches the same match, and their games fit to be counted together.
struct MatchTerms {
  struct Side {
    std::string name;
    std::string id;
    std::string settings;
  };

  Rules rules;
  std::array<Side, 2> sides;  // A and B.
  std::string openings;       // Tells one series of openings from another.

  // The first thing that differs, in words. Names do not count.
  std::optional<std::string> difference_from(const MatchTerms& other) const;
};

// Games 2n and 2n + 1 are a pair. A is Black in the first.
using MatchGames = std::map<int64_t, PlayedGame>;

constexpr Color color_of_a(int64_t game) { return game % 2 == 0 ? Color::kBlack : Color::kWhite; }

// A pair's place in a Pentanomial.
inline int half_points_of_a(const PlayedGame& as_black, const PlayedGame& as_white) {
  return 2 + value_for(Color::kBlack, as_black.result) + value_for(Color::kWhite, as_white.result);
}

// Wins, draws and losses.
struct Tally {
  int64_t wins = 0;
  int64_t draws = 0;
  int64_t losses = 0;

  void add(int value) {
    wins += static_cast<int>(value > 0);
    draws += static_cast<int>(value == 0);
    losses += static_cast<int>(value < 0);
  }
  Tally& operator+=(const Tally& other) {
    wins += other.wins;
    draws += other.draws;
    losses += other.losses;
    return *this;
  }
  int64_t games() const { return wins + draws + losses; }
  double points() const { return static_cast<double>(wins) + static_cast<double>(draws) / 2; }
  double share() const { return points() / static_cast<double>(games()); }
};

// From A's side, over the pairs that are whole.
struct MatchScore {
  Tally total;
  std::array<Tally, 2> by_color;
  std::map<std::string, Tally> by_reason;
  Pentanomial pentanomial{};
  int64_t split_pairs = 0;  // In which one colour won both games.
  // For A and B, as in PlayedGame.
  std::array<double, 2> seconds{};
  std::array<double, 2> clock_seconds{};

  // NaN for a side without a clock.
  double clock_used(size_t side) const {
    return clock_seconds[side] > 0 ? seconds[side] / clock_seconds[side] : NAN;
  }
  void add_pair(const PlayedGame& as_black, const PlayedGame& as_white);
};

// A match's folder: match.json holds its terms, and games.jsonl a game on each line.
class MatchFolder {
 public:
  explicit MatchFolder(Path root) : root_(std::move(root)) {}

  const Path& root() const { return root_; }
  bool holds_match() const { return exists(root_ / "match.json"); }
  Path games_path() const { return root_ / "games.jsonl"; }
  Path result_path() const { return root_ / "result.json"; }

  MatchTerms terms() const;
  // Each game is replayed. One that disagrees with its result is a user error.
  MatchGames games() const;

  void save_terms(const MatchTerms& terms) const;
  void append(const MatchTerms& terms, const MatchGames& games) const;

 private:
  Path root_;
};

}  // namespace ninuki
