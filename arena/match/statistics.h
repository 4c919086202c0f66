#pragma once

#include <array>
#include <cstdint>

namespace ninuki {

// How many pairs of games ended with 0, 1/2, 1, 3/2 and 2 points. The two games of a pair share an
// opening, so only whole pairs are independent trials.
using Pentanomial = std::array<int64_t, 5>;

// Logistic Elo: +400 is odds of ten to one.
double expected_score(double elo);

struct EloEstimate {
  double elo = 0;
  double low = 0;
  double high = 0;
};

// With its 95% likelihood-ratio interval. For many pairs that is the usual normal interval; unlike
// it, it keeps its width when all pairs end alike. A perfect score counts as half a game short of
// one, and its open end is drawn as far from the estimate as the other. There must be a pair.
EloEstimate estimate_elo(const Pentanomial& counts);

// A sequential test of "the difference is elo0" against "it is elo1".
struct Sprt {
  enum class Verdict : uint8_t { kContinue, kH0, kH1 };

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  // The chance of H1 when H0 is true.
  double beta = 0.05;   // The chance of H0 when H1 is true.

  // The generalized log-likelihood ratio: each hypothesis gets its likeliest distribution.
  double llr(const Pentanomial& counts) const;
  double lower_bound() const;
  double upper_bound() const;
  Verdict verdict(const Pentanomial& counts) const;
};

}  // namespace ninuki
