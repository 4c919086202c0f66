#pragma once

#include <span>
#include "arena/rating/rating_fit.h"

namespace ninuki {

// How much stronger one recipe is than another, from the ratings of two or more seeds of each, with
// a 95% interval that allows for luck in training as well as in the games.
//
// It is Welch's t interval (1947) for the difference of the two means. Each mean has the variance
// s^2 / n, where the spread s between the seeds already holds their own errors of rating. What the
// spread cannot show is the error that all of a recipe's seeds share, which is large where two
// recipes are far apart. That comes from the fit's covariance, and is added as a known variance.
EloEstimate difference_over_seeds(const RatingFit& fit, std::span<const int> players,
                                  std::span<const int> baseline);

}  // namespace ninuki
