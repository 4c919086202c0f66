#include "arena/match/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ninuki {
namespace {

constexpr std::array kScores = {0.0, 0.25, 0.5, 0.75, 1.0};
constexpr double kHalfChiSquare95 = 1.9207294103;

double elo_of(double score) { return -400 * std::log10(1 / score - 1); }

// Where `is_past` turns true, on the way from `from` to `to`.
template <class Predicate>
double bisect(double from, double to, const Predicate& is_past) {
  for (int i = 0; i < 50; ++i) {
    const double middle = (from + to) / 2;
    (is_past(middle) ? to : from) = middle;
  }
  return (from + to) / 2;
}

// How much log-likelihood the counts lose when their distribution is made to have this mean.
// The likeliest such distribution is p[i] = frequency[i] / (1 + t * (score[i] - mean)), with the
// rest on an unseen extreme outcome where t stops at the end of its range.
double cost_of_mean(const Pentanomial& counts, double mean) {
  const auto sum_over_pairs = [&](const auto& term) {
    double sum = 0;
    for (size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] > 0) sum += static_cast<double>(counts[i]) * term(kScores[i] - mean);
    }
    return sum;
  };
  const double tilt = bisect(-1 / (1 - mean), 1 / mean, [&](double t) {
    return sum_over_pairs([t](double gap) { return gap / (1 + t * gap); }) < 0;
  });
  return sum_over_pairs([tilt](double gap) { return std::log1p(tilt * gap); });
}

}  // namespace

double expected_score(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

EloEstimate estimate_elo(const Pentanomial& counts) {
  const auto pairs = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  const double score =
      std::inner_product(counts.begin(), counts.end(), kScores.begin(), 0.0) / pairs;
  const auto limit_towards = [&](double end) {
    return elo_of(bisect(
        score, end, [&](double mean) { return cost_of_mean(counts, mean) > kHalfChiSquare95; }));
  };
  const double half_a_game = 1 / (4 * pairs);
  EloEstimate estimate{.elo = elo_of(std::clamp(score, half_a_game, 1 - half_a_game))};
  if (score > 0) estimate.low = limit_towards(0);
  estimate.high = score < 1 ? limit_towards(1) : 2 * estimate.elo - estimate.low;
  if (score == 0) estimate.low = 2 * estimate.elo - estimate.high;
  return estimate;
}

double Sprt::llr(const Pentanomial& counts) const {
  return cost_of_mean(counts, expected_score(elo0)) - cost_of_mean(counts, expected_score(elo1));
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

Sprt::Verdict Sprt::verdict(const Pentanomial& counts) const {
  // The bounds are exact only in the limit, and a handful of pairs would err more than was asked.
  constexpr int64_t kLeastPairs = 40;
  if (std::reduce(counts.begin(), counts.end()) < kLeastPairs) return Verdict::kContinue;
  const double ratio = llr(counts);
  if (ratio >= upper_bound()) return Verdict::kH1;
  return ratio <= lower_bound() ? Verdict::kH0 : Verdict::kContinue;
}

}  // namespace ninuki
