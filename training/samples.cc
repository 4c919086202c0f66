#include "training/samples.h"

#include <algorithm>
#include <cmath>

#include "mcts/gumbel.h"

namespace ninuki {
namespace {

constexpr float kLeastShare = 0.001F;

// TD(lambda): each position's searched value, blended with the target of the one after it.
std::vector<float> value_targets(const StoredGame& game, float lambda) {
  const bool starter_moved_last = game.moves.size() % 2 == 1;
  const Color last_mover = starter_moved_last ? game.start.to_move : opponent(game.start.to_move);
  auto target = static_cast<float>(value_for(last_mover, game.outcome.result));
  std::vector<float> targets(game.searches.size());
  for (size_t i = targets.size(); i-- > 0; target = -target) {
    const SearchRecord& search = game.searches[i];
    target =
        search.proof.is_known() ? search.proof.value() : std::lerp(search.value, target, lambda);
    targets[i] = target;
  }
  return targets;
}

}  // namespace

TrainingGame::TrainingGame(const StoredGame& game, const TargetRecipe& recipe)
    : rules_(game.rules),
      start_(game.start),
      moves_(game.moves),
      values_(value_targets(game, static_cast<float>(recipe.value_lambda))) {
  first_share_.reserve(game.searches.size() + 1);
  first_share_.push_back(0);
  for (const SearchRecord& search : game.searches) {
    if (!search.proof.is_loss() && !search.moves.empty()) {
      const std::vector<float> policy =
          improved_policy(search.moves, search.raw_value, recipe.value_scale);
      float kept = 0;
      for (const float share : policy) kept += share >= kLeastShare ? share : 0;
      for (size_t i = 0; i < policy.size(); ++i) {
        if (policy[i] < kLeastShare) continue;
        const auto share = static_cast<uint16_t>(std::lround(policy[i] / kept * MoveShare::kWhole));
        shares_.push_back({.move = search.moves[i].move, .share = share});
      }
    }
    first_share_.push_back(shares_.size());
  }
  shares_.shrink_to_fit();
}

Sample TrainingGame::sample(int number, int symmetry) const {
  const Symmetry turn(symmetry, rules_.size);
  Sample sample{.board = Board(rules_, turn(start_)), .value = values_[number]};
  for (const Point move : std::span(moves_).first(moves_.size() - size() + number)) {
    sample.board.play(turn(move));
  }
  sample.policy.assign(shares_.begin() + first_share_[number],
                       shares_.begin() + first_share_[number + 1]);
  for (MoveShare& share : sample.policy) share.move = turn(share.move);
  return sample;
}

}  // namespace ninuki
