#include "training/learner/fit.h"

#include <algorithm>
#include <cmath>

#include "base/checksum.h"
#include "base/parallel.h"
#include "nn/network.h"
#include "training/learner/learner.h"

namespace ninuki {
namespace {

// The rate falls in a straight line over this last share of the steps.
constexpr double kAnnealedShare = 0.6;
constexpr int64_t kMostMeasuredPositions = 40'000;

void relabel(Sample& sample, const Evaluation& evaluation) {
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  const PointSet moves = sample.board.legal_moves();
  float best = -INFINITY;
  for (const Point move : moves) best = std::max(best, logits[move.index()]);
  float total = 0;
  for (const Point move : moves) total += std::exp(logits[move.index()] - best);
  sample.value = evaluation.value;
  sample.policy.clear();
  for (const Point move : moves) {
    sample.policy.push_back(MoveShare::of(move, std::exp(logits[move.index()] - best) / total));
  }
}

// On a thread for each of the evaluators.
void relabel(std::span<Sample> batch, std::span<const std::unique_ptr<Evaluator>> teachers) {
  run_on_threads(static_cast<int>(teachers.size()), [&](int thread) {
    const size_t first = batch.size() * thread / teachers.size();
    const auto share = batch.subspan(first, batch.size() * (thread + 1) / teachers.size() - first);
    const std::vector<Evaluation> evaluations = evaluations_of(share, *teachers[thread]);
    for (size_t i = 0; i < share.size(); ++i) relabel(share[i], evaluations[i]);
    return false;
  });
}

Losses losses_over(const ReplayWindow& window, Evaluator& evaluator) {
  constexpr size_t kChunk = 256;
  const std::vector<ReplayWindow::Pick> picks = window.spread(kMostMeasuredPositions);
  Losses losses;
  for (size_t first = 0; first < picks.size(); first += kChunk) {
    const std::vector<Sample> samples =
        samples_of(std::span(picks).subspan(first, std::min(kChunk, picks.size() - first)));
    const std::vector<Evaluation> evaluations = evaluations_of(samples, evaluator);
    for (size_t i = 0; i < samples.size(); ++i) losses.add(samples[i], evaluations[i]);
  }
  return losses;
}

}  // namespace

Fitted fit(const FitPlan& plan, const FitData& data, const std::stop_token& stop,
           const std::function<void(double, const Losses&)>& on_step) {
  const TrainConfig& config = plan.config;
  const LearnerConfig& recipe = config.learner;
  std::vector<std::unique_ptr<Evaluator>> teachers;
  if (plan.teacher) {
    const auto network = make_network(*plan.teacher, Arithmetic::kInteger, config.device);
    teachers.resize(std::min(plan.threads, recipe.batch));
    for (auto& teacher : teachers) teacher = network->make_evaluator();
  }
  Learner learner(plan.start, recipe, {}, config.device);
  Fitted fitted{.model = plan.start};
  Lineage& lineage = fitted.model.lineage;
  const double steps =
      std::ceil(recipe.reuse * static_cast<double>(data.training().positions()) / recipe.batch);
  int64_t step = 0;
  for (double done = 0; done < 1 && !stop.stop_requested();) {
    Random random(config.run.seed, checksum("fit", step));
    std::vector<Sample> batch =
        samples_of(data.training().draw(recipe.batch, random, recipe.settled_weight));
    if (plan.teacher) relabel(batch, teachers);
    const double annealing = std::min(1.0, (1 - done) / kAnnealedShare);
    const Losses losses = learner.step(batch, step++, lineage.steps++, plan.threads, annealing);
    done = static_cast<double>(step) / steps;
    fitted.is_finished = done >= 1;
    on_step(done, losses);
  }
  fitted.samples = step * recipe.batch;
  fitted.model.weights = learner.averaged_weights();
  // The games may be the very ones that the model came from, so they are not added.
  lineage.games = std::max(lineage.games, data.games());
  lineage.positions = std::max(lineage.positions, data.training().positions());

  const auto evaluator =
      make_network(fitted.model, Arithmetic::kInteger, config.device)->make_evaluator();
  fitted.held_out = losses_over(data.held_out(), *evaluator);
  fitted.training = losses_over(data.training(), *evaluator);
  return fitted;
}

}  // namespace ninuki
