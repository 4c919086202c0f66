#include "arena/players/levels.h"

#include <algorithm>

#include "core/symmetry.h"

namespace ninuki {
namespace {

constexpr double kFullStrengthSeconds = 3;
// Even a beginner does not play far from the stones.
constexpr size_t kMovesToDrawFrom = 8;

constexpr int kOpeningStones = 5;
// In value: up to 7 points of win rate.
constexpr float kOpeningSlack = 0.14F;

constexpr std::array<Level, 7> kLevels = {{{"Beginner", 1, 4},
                                           {"Casual", 1, 1.5},
                                           {"Club", 1},
                                           {"Strong", 24},
                                           {"Expert", 300},
                                           {"Master", 5000},
                                           {"Full strength"}}};

// The low steps play moves that look natural, and are not always sound. The others search a little,
// and so miss what lies deeper. docs/pages.md has their ratings.
constexpr Level drawing(const char* name, float temperature) {
  return {name, 1, temperature, true};
}
constexpr Level searching(const char* name, int64_t visits) { return {name, visits, 0, true}; }
constexpr std::array kSteps = {
    drawing("Beginner", 6),      drawing("Beginner", 3.8F),    drawing("Beginner", 2.8F),
    drawing("Casual", 2.2F),     drawing("Casual", 1.7F),      drawing("Casual", 1.3F),
    drawing("Club", 1),          drawing("Club", 0.7F),        drawing("Club", 0.3F),
    searching("Club", 4),        searching("Strong", 8),       searching("Strong", 13),
    searching("Strong", 22),     searching("Expert", 40),      searching("Expert", 75),
    searching("Expert", 140),    searching("Expert", 280),     searching("Master", 560),
    searching("Master", 1200),   searching("Master", 3000),    searching("Master", 8000),
    searching("Master", 20'000), searching("Full strength", 0)};

// One of the moves that a short search finds nearly as good as the best.
SearchResult draw_opening_move(Engine& engine, const Board& board, const Level& level,
                               Random& random, const std::stop_token& stop) {
  constexpr size_t kCandidates = 6;
  const Policy priors = merged_policy(board, engine.evaluate(board));
  std::vector<Point> moves;
  for (const Point move : board.legal_moves()) moves.push_back(move);
  std::ranges::stable_sort(moves, std::greater(), [&](Point move) { return priors[move.index()]; });
  moves.resize(std::min(moves.size(), kCandidates));
  const int64_t visits = level.visits == 0 ? 5000 : std::max<int64_t>(2, level.visits / 3);
  std::pair<double, SearchResult> best(-HUGE_VAL, {});
  for (const Point move : moves) {
    Board next = board;
    next.play(move);
    const float value = next.is_over()
                            ? -Proof::of_finished_game(next).value()
                            : -engine.think(next, {.visits = visits, .stop = stop}).value;
    const double score = value + kOpeningSlack * random.uniform();
    if (score > best.first) best = {score, {.move = move, .value = value}};
  }
  return best.second;
}

SearchResult draw_move(const Network& network, const Board& board, float temperature,
                       Random& random) {
  Evaluation evaluation;
  network.make_evaluator()->evaluate_one(board, evaluation);
  const std::array<float, kMaxPoints> logits = evaluation.all_logits();
  std::vector<std::pair<double, int>> moves;
  for (const Point move : board.legal_moves())
    moves.emplace_back(logits[move.index()], move.index());
  std::ranges::sort(moves, std::greater());
  moves.resize(std::min(moves.size(), kMovesToDrawFrom));
  for (auto& [score, index] : moves) score = score / temperature + random.gumbel();
  return {.move = Point::from_index(std::ranges::max(moves).second),
          .value = evaluation.value,
          .playouts = 1};
}

}  // namespace

std::span<const Level> levels() { return kLevels; }
std::span<const Level> ladder_steps() { return kSteps; }

SearchResult move_at_level(const Level& level, const Network& network, EngineConfig config,
                           const Board& board, Random& random, const std::stop_token& stop) {
  const bool varies = level.varies_openings && board.stones_played() < kOpeningStones;
  if (level.temperature > 0) {
    return draw_move(network, board, std::max(level.temperature, varies ? 1.0F : 0), random);
  }
  Limits limits{.seconds = kFullStrengthSeconds, .stop = stop};
  if (level.visits > 0) {
    limits.visits = level.visits;
    config.threads = 1;
    config.memory_mb = std::min(config.memory_mb, megabytes_for(level.visits));
    config.cache_entries = std::min<int>(config.cache_entries, static_cast<int>(level.visits));
  }
  const Symmetry image(random.below(kSymmetries), board.rules().size);
  const Board turned(board.rules(), image(board.position()));
  Engine engine(network, config);
  SearchResult found = varies ? draw_opening_move(engine, turned, level, random, stop)
                              : engine.think(turned, limits);
  found.move = image.inverse()(found.move);
  return found;
}

}  // namespace ninuki
