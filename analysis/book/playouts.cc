#include "analysis/book/playouts.h"

#include <atomic>
#include <cmath>
#include <mutex>

#include "base/format.h"
#include "base/parallel.h"
#include "mcts/engine.h"

namespace ninuki {
namespace {

constexpr int kBands = 10;

int play_out(Engine& engine, const Entry& entry, const TrialPlan& plan, Random random) {
  const Symmetry image(random.below(kSymmetries), plan.rules.size);
  Board board(plan.rules, image(entry.position));
  const Color first = board.to_move();
  engine.new_game();
  while (!board.is_over() && !plan.stop.stop_requested()) {
    const double visits =
        plan.effort * static_cast<double>(entry.visits) * (0.75 + random.uniform() / 2);
    const SearchResult found = engine.think(
        board, {.visits = std::max<int64_t>(2, std::llround(visits)), .stop = plan.stop});
    if (found.proof.is_known()) {
      return static_cast<int>(found.proof.value()) * (board.to_move() == first ? 1 : -1);
    }
    board.play(found.move);
  }
  return value_for(first, board.outcome().result);
}

}  // namespace

double Trial::predicted() const {
  double sum = 0;
  for (const Entry& entry : entries) sum += win_rate(entry.value());
  return sum / static_cast<double>(entries.size());
}

double Trial::actual() const {
  double sum = 0;
  for (const int result : results) sum += win_rate(static_cast<float>(result));
  return sum / static_cast<double>(results.size());
}

std::pair<double, double> Trial::interval() const {
  constexpr double kSquare = 1.96 * 1.96;
  const auto games = static_cast<double>(results.size());
  const double wins = actual() * games;
  const double middle = (wins + kSquare / 2) / (games + kSquare);
  const double reach =
      std::sqrt(kSquare * (wins * (1 - actual()) + kSquare / 4)) / (games + kSquare);
  return {std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

std::vector<Trial> spread_trials(Book& book, int games, Random& random) {
  std::vector<Trial> trials(kBands);
  std::array<int64_t, kBands> seen{};
  book.for_each_entry([&](const Entry& entry) {
    if (entry.proof().is_known()) return;
    const int band = std::clamp(static_cast<int>(kBands * win_rate(entry.value())), 0, kBands - 1);
    const int64_t wanted = (games + band) / kBands;
    std::vector<Entry>& kept = trials[band].entries;
    // Reservoir sampling.
    const int64_t place = seen[band] < wanted ? seen[band] : random.below(seen[band] + 1);
    ++seen[band];
    if (place >= wanted) return;
    kept.resize(std::max<size_t>(kept.size(), place + 1));
    kept[place] = entry;
  });
  for (int band = 0; band < kBands; ++band) {
    trials[band].name = formatted("{} to {}%", 100 / kBands * band, 100 / kBands * (band + 1));
  }
  std::erase_if(trials, [](const Trial& trial) { return trial.entries.empty(); });
  return trials;
}

void play_trials(std::vector<Trial>& trials, const TrialPlan& plan,
                 const std::function<void(size_t)>& on_game) {
  std::vector<std::pair<Trial*, const Entry*>> games;
  for (Trial& trial : trials) {
    for (const Entry& entry : trial.entries) games.emplace_back(&trial, &entry);
  }
  std::vector<std::unique_ptr<Engine>> engines(plan.threads);
  for (auto& engine : engines) engine = std::make_unique<Engine>(*plan.network, EngineConfig());
  std::atomic<size_t> started = 0;
  std::mutex mutex;
  size_t done = 0;
  run_on_threads(plan.threads, [&](int thread) {
    const size_t number = started++;
    if (number >= games.size()) return false;
    const auto [trial, entry] = games[number];
    const int result = play_out(*engines[thread], *entry, plan, Random(plan.seed, number));
    if (plan.stop.stop_requested()) return false;
    const std::scoped_lock lock(mutex);
    trial->results.push_back(result);
    on_game(++done);
    return true;
  });
}

}  // namespace ninuki
