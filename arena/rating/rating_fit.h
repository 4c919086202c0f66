// Elo ratings from games among many players: the Bradley-Terry model with a first-move advantage,
// as in BayesElo (Coulom). Black's expected score is
//
//   1 / (1 + 10 ^ (-(black - white + advantage) / 400))
//
// and a draw counts as half a win. The ratings maximize the likelihood, and their covariance is the
// inverse of its curvature. Player 0 is the zero of the scale.
//
// A very weak prior (1000 Elo wide) ties each player to a `similar` one with a lower number. It
// keeps a perfect score finite, and gives a newcomer a place to start from.
//
// Limits: it takes games for independent, though the two of a pair share an opening. One number for
// each player cannot show that A beats B, B beats C and C beats A.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "arena/match/statistics.h"

namespace ninuki {

// The games between two players in which the same one was Black.
struct Meeting {
  int black = 0;
  int white = 0;
  double games = 0;
  double black_points = 0;
};

class RatingFit {
 public:
  RatingFit(std::span<const int> similar, std::span<const Meeting> meetings);

  // With 95% intervals, from the curvature of the likelihood.
  EloEstimate rating(int player) const { return player == 0 ? EloEstimate() : estimate(player); }
  EloEstimate first_move_advantage() const { return estimate(0); }

  // Of the errors of two ratings, in Elo squared.
  double covariance(int player, int other) const;

  // The pairings among the first `players` in which `games` games each would take the most off the
  // sum of their variances.
  std::vector<std::pair<int, int>> most_telling_pairings(int players, int pairings,
                                                         int games) const;

 private:
  EloEstimate estimate(size_t parameter) const;

  // In natural logarithms of odds. Player 0 needs no entry, so the advantage has its place.
  std::vector<double> parameters_;
  std::vector<double> covariance_;
};

}  // namespace ninuki
