#include "analysis/book/playouts.h"

#include <atomic>
#include <cmath>
#include <mutex>
#include <unordered_map>

#include "analysis/wording/calibration.h"
#include "base/format.h"
#include "base/parallel.h"
#include "mcts/engine.h"

namespace ninuki {
namespace {

constexpr int kBands = 10;

// In log odds, for a move that is nearly as good: 0.08 of value in an even game.
constexpr float kNearlyAsGood = 0.16F;

// How many of a trial's games have been in each position. Any thread may call.
class Footprints {
 public:
  int count(const Board& board, int more) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(games_[canonical_hash(board)], games_[canonical_hash(board)] + more);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<uint64_t, int> games_;
};

Point least_trodden(const Analysis& analysis, Board board, Footprints& footprints, Random& random) {
  const auto log_odds = [](float value) { return 2 * std::atanh(0.99F * value); };
  std::pair<double, Point> best(INFINITY, analysis.moves[0].move);
  for (const AnalyzedMove& move : analysis.moves) {
    if (is_guess(move, analysis.visits) || move.proof.is_loss()) continue;
    if (log_odds(move.value) < log_odds(analysis.value) - kNearlyAsGood) continue;
    const TrialMove trial(board, move.move);
    const double trodden = footprints.count(board, 0) + random.uniform();
    if (trodden < best.first) best = {trodden, move.move};
  }
  return best.second;
}

// Nothing if it was a repeat.
std::optional<Game> play_out(Engine& engine, Game game, const Limits& limits,
                             Footprints& footprints, Random random) {
  engine.new_game();
  bool is_new = false;
  while (!game.board().is_over() && !limits.stop.stop_requested()) {
    const Board& board = game.board();
    if (footprints.count(board, 1) == 0) {
      is_new = true;
      game.play(engine.think(board, limits).move);
      continue;
    }
    const Analysis analysis = engine.analyze(board, limits);
    if (analysis.proof.is_known() && !is_new) return std::nullopt;
    game.play(analysis.proof.is_known() ? analysis.moves[0].move
                                        : least_trodden(analysis, board, footprints, random));
  }
  return is_new ? std::optional(game) : std::nullopt;
}

}  // namespace

double Trial::predicted() const {
  double sum = 0;
  for (const Entry& entry : entries) sum += calibrated_win_rate(entry.value());
  return sum / static_cast<double>(entries.size());
}

double Trial::actual() const {
  double sum = 0;
  for (const int result : results) sum += win_rate(static_cast<float>(result));
  return sum / static_cast<double>(results.size());
}

std::pair<double, double> Trial::interval() const {
  constexpr double kSquare = 1.96 * 1.96;
  const auto count = static_cast<double>(results.size());
  const double wins = actual() * count;
  const double middle = (wins + kSquare / 2) / (count + kSquare);
  const double reach =
      std::sqrt(kSquare * (wins * (1 - actual()) + kSquare / 4)) / (count + kSquare);
  return {std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

std::vector<Trial> spread_trials(Book& book, int games, Random& random) {
  std::vector<Trial> trials(kBands);
  std::array<int64_t, kBands> seen{};
  book.for_each_entry([&](const Entry& entry) {
    if (entry.proof().is_known()) return;
    const int band =
        std::clamp(static_cast<int>(kBands * calibrated_win_rate(entry.value())), 0, kBands - 1);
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
  std::vector<Footprints> footprints(trials.size());
  std::atomic<size_t> started = 0;
  std::mutex mutex;
  size_t done = 0;
  run_on_threads(plan.threads, [&](int thread) {
    const size_t number = started++;
    if (number >= games.size()) return false;
    const auto [trial, entry] = games[number];
    const double visits = plan.effort * static_cast<double>(entry->visits);
    const std::optional<Game> game =
        play_out(*engines[thread], trial->line.value_or(Game(plan.rules, entry->position)),
                 {.visits = std::max<int64_t>(2, std::llround(visits)), .stop = plan.stop},
                 footprints[trial - trials.data()], Random(plan.seed, number));
    if (plan.stop.stop_requested()) return false;
    const std::scoped_lock lock(mutex);
    if (game) {
      trial->results.push_back(value_for(entry->position.to_move, game->board().outcome().result));
      trial->games.push_back(*game);
    } else {
      ++trial->repeats;
    }
    on_game(++done);
    return true;
  });
}

}  // namespace ninuki
