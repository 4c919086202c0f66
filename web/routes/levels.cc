#include "web/routes/levels.h"

#include <algorithm>

#include "core/symmetry.h"

namespace ninuki {
namespace {

constexpr double kFullStrengthSeconds = 3;
// Even a beginner does not play far from the stones.
constexpr size_t kMovesToDrawFrom = 8;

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

SearchResult move_at_level(const Level& level, const Network& network, EngineConfig config,
                           const Board& board, Random& random, const std::stop_token& stop) {
  if (level.temperature > 0) return draw_move(network, board, level.temperature, random);
  Limits limits{.seconds = kFullStrengthSeconds, .stop = stop};
  if (level.visits > 0) {
    limits.visits = level.visits;
    config.threads = 1;
  }
  const Symmetry image(random.below(kSymmetries), board.rules().size);
  SearchResult found =
      Engine(network, config).think(Board(board.rules(), image(board.position())), limits);
  found.move = image.inverse()(found.move);
  return found;
}

}  // namespace ninuki
