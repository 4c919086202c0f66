#include "arena/rating/seed_difference.h"
#include <algorithm>
#include <cmath>
#include <eigen3/unsupported/Eigen/SpecialFunctions>

namespace ninuki {
namespace {

// The t that Student's distribution exceeds, either way, one time in twenty.
double critical_t(double freedom) {
  double low = 1;
  double high = 13;  // Above that of one degree of freedom.
  while (high - low > 1e-6) {
    const double t = (low + high) / 2;
    (Eigen::numext::betainc(freedom / 2, 0.5, freedom / (freedom + t * t)) > 0.05 ? low : high) = t;
  }
  return low;
}

double mean_covariance(const RatingFit& fit, std::span<const int> some,
                       std::span<const int> others) {
  double sum = 0;
  for (const int one : some) {
    for (const int other : others) sum += fit.covariance(one, other);
  }
  return sum / static_cast<double>(some.size() * others.size());
}

struct Seeds {
  double count;
  double mean = 0;
  double variance_of_mean = 0;
  double shared_covariance = 0;  // The mean between two different seeds.

  Seeds(const RatingFit& fit, std::span<const int> players)
      : count(static_cast<double>(players.size())) {
    for (const int player : players) mean += fit.rating(player).elo / count;
    double own_variances = 0;
    for (const int player : players) {
      variance_of_mean += std::pow(fit.rating(player).elo - mean, 2) / (count * (count - 1));
      own_variances += fit.covariance(player, player);
    }
    shared_covariance = (mean_covariance(fit, players, players) * count * count - own_variances) /
                        (count * (count - 1));
  }
};

}  // namespace

EloEstimate difference_over_seeds(const RatingFit& fit, std::span<const int> players,
                                  std::span<const int> baseline) {
  const Seeds ours(fit, players);
  const Seeds theirs(fit, baseline);
  const double shared = ours.shared_covariance + theirs.shared_covariance -
                        2 * mean_covariance(fit, players, baseline);
  const double variance = ours.variance_of_mean + theirs.variance_of_mean + std::max(shared, 0.0);
  // Satterthwaite's degrees of freedom. Past a thousand, the distribution is as good as normal.
  const double doubt = std::pow(ours.variance_of_mean, 2) / (ours.count - 1) +
                       std::pow(theirs.variance_of_mean, 2) / (theirs.count - 1);
  const double freedom = doubt > 0 ? std::min(variance * variance / doubt, 1000.0) : 1000;
  const double margin = critical_t(freedom) * std::sqrt(variance);
  const double elo = ours.mean - theirs.mean;
  return {.elo = elo, .low = elo - margin, .high = elo + margin};
}

}  // namespace ninuki
