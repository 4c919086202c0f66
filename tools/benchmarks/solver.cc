// Measures the threat solver on recorded games: solver MODEL GAMES
//
// First it checks every proof that the solver claims on 1,000 positions. Then it walks back from
// the ends of games to see how early the solver, and the search alone, prove the win in a second.
#include "solver/threats/solver.h"

#include <iostream>

#include "base/format.h"
#include "core/game.h"
#include "mcts/engine.h"
#include "nn/network.h"
#include "records/record.h"

namespace ninuki {
namespace {

constexpr int kPositions = 1000;
constexpr int64_t kNodesPerPosition = 300;
constexpr size_t kGamesToWalk = 20;

Board board_before(const Rules& rules, const Record& game, size_t plies_from_end) {
  return judge(Board(rules), std::span(game.moves).first(game.moves.size() - plies_from_end)).board;
}

bool check_claims(const Rules& rules, const Network& network, const std::vector<Record>& games) {
  int claimed = 0;
  int searched = 0;
  int accepted = 0;
  for (int i = 0; i < kPositions; ++i) {
    const Record& game = games[i % games.size()];
    const size_t plies = std::min<size_t>(3 + (i + i / games.size()) % 19, game.moves.size());
    const Solution solution =
        solve(board_before(rules, game, plies), network, {}, {.visits = kNodesPerPosition});
    if (!solution.win) continue;
    ++claimed;
    searched += static_cast<int>(solution.nodes > 1);
    accepted += static_cast<int>(check_proof(solution.win->proof).is_valid);
  }
  std::cout << formatted(
      "{} positions: {} wins claimed, {} of them beyond forcing moves; {} verified\n", kPositions,
      claimed, searched, accepted);
  return accepted == claimed;
}

// The mean, over games, of the last of the winner's turns from the end that are all proved.
double mean_foresight(const Rules& rules, std::span<const Record> games,
                      const std::function<bool(const Board&)>& proves_win) {
  double sum = 0;
  for (const Record& game : games) {
    size_t plies = 1;
    while (plies + 2 < game.moves.size() && proves_win(board_before(rules, game, plies + 2)))
      plies += 2;
    sum += static_cast<double>(plies);
  }
  return sum / static_cast<double>(games.size());
}

bool report(const Model& model, const std::string& path) {
  const std::shared_ptr<const Network> network = make_network(model);
  std::vector<Record> games = parse_records_strictly(read_text_file(path), path);
  std::erase_if(games, [&](const Record& game) {
    const Verdict verdict = judge(Board(model.rules), game.moves);
    return verdict.illegal ||
           value_for(verdict.board.to_move(), verdict.board.outcome().result) != -1;
  });
  if (games.empty()) throw std::invalid_argument(path + ": no game was won by its last move");
  const bool is_sound = check_claims(model.rules, *network, games);

  const auto walked = std::span(games).first(std::min(games.size(), kGamesToWalk));
  const double by_solver = mean_foresight(model.rules, walked, [&](const Board& board) {
    return solve(board, *network, {}, {.seconds = 1}).win.has_value();
  });
  const double by_search = mean_foresight(model.rules, walked, [&](const Board& board) {
    return Engine(*network, {}).think(board, {.seconds = 1}).proof.is_win();
  });
  std::cout << formatted(
      "Moves before the end at which one second proves the win, over {} games: "
      "solver {:.1f}, search {:.1f}\n",
      walked.size(), by_solver, by_search);
  return is_sound;
}

}  // namespace
}  // namespace ninuki

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: solver MODEL.safetensors GAMES");
  return ninuki::report(ninuki::Model::load(argv[1]), argv[2]) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
