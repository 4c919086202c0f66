#include "training/rating/rating_curves.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

std::vector<TrainConfig::Difference> recipe_differences(const TrainConfig& ours,
                                                        const TrainConfig& theirs) {
  std::vector<TrainConfig::Difference> differences = ours.differences_from(theirs);
  std::erase_if(differences, [](const TrainConfig::Difference& difference) {
    return difference.key == "run.seed" || difference.key == "run.minutes" ||
           difference.key.starts_with("run.keep_");
  });
  return differences;
}

std::string label_of(const TrainConfig& config, const std::vector<RatingCurve>& curves) {
  std::map<std::string, std::string> distinctive;
  for (const RatingCurve& other : curves) {
    for (const auto& difference : recipe_differences(config, other.config)) {
      distinctive[difference.key] = difference.ours;
    }
  }
  std::vector<std::string> pieces;
  pieces.reserve(distinctive.size());
  for (const auto& [key, value] : distinctive) pieces.push_back(formatted("{}={}", key, value));
  return pieces.empty() ? "all runs" : join(pieces, " ");
}

RunGroup::Summary summarize(const RunGroup& group, const std::vector<RatingCurve>& curves,
                            double cpu_seconds) {
  const auto count = static_cast<double>(group.curves.size());
  double mean = 0;
  for (const size_t curve : group.curves) mean += curves[curve].elo_at(cpu_seconds) / count;
  double squares = 0;
  for (const size_t curve : group.curves)
    squares += std::pow(curves[curve].elo_at(cpu_seconds) - mean, 2);
  return {.cpu_seconds = cpu_seconds,
          .mean = mean,
          .spread = count > 1 ? std::sqrt(squares / (count - 1)) : NAN};
}

}  // namespace

double RatingCurve::elo_at(double cpu_seconds) const {
  const auto after = std::ranges::upper_bound(points, cpu_seconds, {}, &Point::cpu_seconds);
  const auto is_within = [&](const Point& point, double factor) {
    return point.cpu_seconds <= cpu_seconds * factor && point.cpu_seconds >= cpu_seconds / factor;
  };
  if (after != points.begin() && after != points.end()) {
    const Point& before = *std::prev(after);
    if (is_within(before, 1.5) && is_within(*after, 1.5)) {
      return std::lerp(
          before.rating.elo, after->rating.elo,
          (cpu_seconds - before.cpu_seconds) / (after->cpu_seconds - before.cpu_seconds));
    }
  }
  const Point nearest = std::ranges::min(
      points, {}, [&](const Point& point) { return std::abs(point.cpu_seconds - cpu_seconds); });
  return is_within(nearest, 1.1) ? nearest.rating.elo : NAN;
}

std::vector<RunGroup> group_runs(const std::vector<RatingCurve>& curves) {
  std::vector<RunGroup> groups;
  double shortest = std::numeric_limits<double>::infinity();
  for (size_t i = 0; i < curves.size(); ++i) {
    const std::string label = label_of(curves[i].config, curves);
    auto group = std::ranges::find(groups, label, &RunGroup::label);
    if (group == groups.end()) group = groups.insert(group, {.label = label});
    group->curves.push_back(i);
    shortest = std::min(shortest, curves[i].points.back().cpu_seconds);
  }
  for (RunGroup& group : groups) {
    for (const double share : {0.25, 0.5, 1.0}) {
      group.summaries.push_back(summarize(group, curves, share * shortest));
    }
  }
  return groups;
}

}  // namespace ninuki
