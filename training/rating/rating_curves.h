#pragma once

#include <string>
#include <vector>

#include "arena/match/statistics.h"
#include "training/config/train_config.h"

namespace ninuki {

// A run's rating against the CPU time that it took.
struct RatingCurve {
  struct Point {
    double cpu_seconds = 0;
    EloEstimate rating;
  };

  std::string name;
  TrainConfig config;
  std::vector<Point> points;  // By rising time. Never empty.

  // Straight between two checkpoints that are both near, or else that of one that is very near.
  // NaN if there is none: ratings rise far from straight.
  double elo_at(double cpu_seconds) const;
};

// Runs whose configs differ only in the seed, or in keys that have no bearing on learning.
struct RunGroup {
  struct Summary {
    double cpu_seconds = 0;
    double mean = 0;    // NaN unless every run has a rating there.
    double spread = 0;  // The standard deviation between the runs; NaN if there is one.
  };

  std::string label;  // The keys that set it apart from the other groups.
  std::vector<size_t> curves;
  std::vector<Summary> summaries;  // At a quarter, a half and all of the shortest run's time.
};

std::vector<RunGroup> group_runs(const std::vector<RatingCurve>& curves);

}  // namespace ninuki
