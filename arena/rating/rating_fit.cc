#include "arena/rating/rating_fit.h"

#include <cmath>
#include <eigen3/Eigen/Cholesky>
#include <numbers>

namespace ninuki {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerNat = 400 / std::numbers::ln10;
constexpr double kPriorPrecision = (kEloPerNat / 1000) * (kEloPerNat / 1000);
constexpr double kZ95 = 1.959964;

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double log_logistic(double x) { return std::min(x, 0.0) - std::log1p(std::exp(-std::abs(x))); }

// The log-posterior at a point, with its first two derivatives.
struct Surface {
  double height = 0;
  VectorXd slope;
  MatrixXd curvature;  // Negated.

  Surface(const VectorXd& at, std::span<const int> similar, std::span<const Meeting> meetings)
      : slope(VectorXd::Zero(at.size())), curvature(MatrixXd::Zero(at.size(), at.size())) {
    for (int player = 0; player < at.size(); ++player) {
      const Difference gap =
          player == 0 ? Difference(0, 0, 1) : Difference(player, similar[player], 0);
      const double x = gap.at(at);
      add(gap, -kPriorPrecision * x * x / 2, -kPriorPrecision * x, kPriorPrecision);
    }
    for (const Meeting& meeting : meetings) {
      const Difference edge(meeting.black, meeting.white, 1);
      const double x = edge.at(at);
      const double chance = logistic(x);
      add(edge,
          meeting.black_points * log_logistic(x) +
              (meeting.games - meeting.black_points) * log_logistic(-x),
          meeting.black_points - meeting.games * chance, meeting.games * chance * (1 - chance));
    }
  }

 private:
  // One rating minus another, plus so many times the advantage.
  struct Difference {
    Difference(int plus, int minus, double advantage)
        : terms{{{plus, plus == 0 ? 0 : 1}, {minus, minus == 0 ? 0 : -1}, {0, advantage}}} {}

    double at(const VectorXd& parameters) const {
      double sum = 0;
      for (const auto& [index, factor] : terms) sum += factor * parameters[index];
      return sum;
    }

    std::array<std::pair<int, double>, 3> terms;
  };

  void add(const Difference& along, double its_height, double its_slope, double its_curvature) {
    height += its_height;
    for (const auto& [row, row_factor] : along.terms) {
      slope[row] += row_factor * its_slope;
      for (const auto& [column, factor] : along.terms) {
        curvature(row, column) += row_factor * factor * its_curvature;
      }
    }
  }
};

}  // namespace

RatingFit::RatingFit(std::span<const int> similar, std::span<const Meeting> meetings) {
  const Eigen::Index count = std::ssize(similar);
  VectorXd at = VectorXd::Zero(count);
  Surface surface(at, similar, meetings);
  // Newton's method. The surface is concave, so a step that overshoots only needs halving.
  for (int iteration = 0; iteration < 200; ++iteration) {
    VectorXd step = surface.curvature.llt().solve(surface.slope);
    if (step.dot(surface.slope) < 1e-9) break;
    Surface next(at + step, similar, meetings);
    for (int halvings = 0; next.height < surface.height && halvings < 40; ++halvings) {
      step /= 2;
      next = Surface(at + step, similar, meetings);
    }
    at += step;
    surface = std::move(next);
  }
  const MatrixXd covariance = surface.curvature.llt().solve(MatrixXd::Identity(count, count));
  parameters_.assign(at.begin(), at.end());
  covariance_.assign(covariance.data(), covariance.data() + covariance.size());
}

EloEstimate RatingFit::estimate(size_t parameter) const {
  const double elo = kEloPerNat * parameters_[parameter];
  const double margin =
      kZ95 * kEloPerNat * std::sqrt(covariance_[parameter * (parameters_.size() + 1)]);
  return {.elo = elo, .low = elo - margin, .high = elo + margin};
}

double RatingFit::covariance(int player, int other) const {
  if (player == 0 || other == 0) return 0;
  return kEloPerNat * kEloPerNat * covariance_[player * parameters_.size() + other];
}

std::vector<std::pair<int, int>> RatingFit::most_telling_pairings(int players, int pairings,
                                                                  int games) const {
  const Eigen::Index all = std::ssize(parameters_);
  MatrixXd covariance =
      Eigen::Map<const MatrixXd>(covariance_.data(), all, all).topLeftCorner(players, players);
  covariance.row(0).setZero();
  covariance.col(0).setZero();
  const auto strength = [&](int player) { return player == 0 ? 0 : parameters_[player]; };
  const auto of_difference = [](const MatrixXd& matrix, int a, int b) {
    return matrix(a, a) + matrix(b, b) - 2 * matrix(a, b);
  };

  std::vector<std::pair<int, int>> chosen;
  while (std::ssize(chosen) < pairings && players > 1) {
    // Games add information w along d = a - b, which takes |Cd|^2 / (1 / w + d'Cd) off the trace.
    const MatrixXd squared = covariance * covariance;
    double best_gain = -1;
    double best_divisor = 1;
    std::pair<int, int> best;
    for (int a = 1; a < players; ++a) {
      for (int b = 0; b < a; ++b) {
        const double chance = logistic(strength(a) - strength(b));
        const double information = games * chance * (1 - chance) + 1e-12;
        const double divisor = 1 / information + of_difference(covariance, a, b);
        const double gain = of_difference(squared, a, b) / divisor;
        if (gain > best_gain)
          std::tie(best_gain, best_divisor, best) = std::tuple(gain, divisor, std::pair(a, b));
      }
    }
    const VectorXd along = covariance.col(best.first) - covariance.col(best.second);
    covariance -= along * along.transpose() / best_divisor;
    chosen.push_back(best);
  }
  return chosen;
}

}  // namespace ninuki
