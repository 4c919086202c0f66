#include "training/samples/samples.h"

#include <algorithm>
#include <utility>

#include "mcts/gumbel.h"

namespace ninuki {
namespace {

constexpr float kLeastShare = 0.001F;
// The solver at the leaves seldom misses a result that is so near.
constexpr int kSettledPlies = 5;

// The first positions come up so often that the network learns its own priors back exactly. A good
// move that once fell under kLeastShare would stay there, so their priors count for much less.
constexpr size_t kRecurringMoves = 4;
constexpr double kRecurringPower = 4;

// What noise cost the mover: how much more the search saw in the move that it would have chosen.
float regret_of(const SearchRecord& search, double value_scale) {
  const std::vector<float> policy = improved_policy(search.moves, search.raw_value, value_scale);
  const MoveReport& best = search.moves[std::ranges::max_element(policy) - policy.begin()];
  return best.visits == 0 ? 0 : std::max(best.value - search.value, 0.0F);
}

// TD(lambda): each position's searched value, blended with the target of the one after it. Each
// regret is given back, so that the targets are those of the best moves.
std::vector<float> value_targets(const StoredGame& game, const TargetRecipe& recipe) {
  const bool starter_moved_last = game.moves.size() % 2 == 1;
  const Color last_mover = starter_moved_last ? game.start.to_move : opponent(game.start.to_move);
  auto target = static_cast<float>(value_for(last_mover, game.outcome.result));
  std::vector<float> targets(game.searches.size());
  for (size_t i = targets.size(); i-- > 0; target = -target) {
    const SearchRecord& search = game.searches[i];
    if (search.proof.is_known()) {
      target = search.proof.value();
    } else {
      target = std::lerp(search.value, target, static_cast<float>(recipe.value_lambda));
      if (!search.moves.empty()) target += regret_of(search, recipe.value_scale);
      target = std::min(target, 1.0F);
    }
    targets[i] = target;
  }
  return targets;
}

std::vector<MoveShare> policy_target(const SearchRecord& search, TargetRecipe recipe,
                                     size_t moves_played) {
  if (moves_played < kRecurringMoves) {
    recipe.prior_weight = std::pow(recipe.prior_weight, kRecurringPower);
  }
  const auto is_tried = [](const MoveReport& move) { return move.visits > 0; };
  const auto holds = [&](const MoveReport& move) {
    return is_tried(move) && !move.proof.is_loss();
  };
  const bool all_tried_lose =
      std::ranges::any_of(search.moves, is_tried) && std::ranges::none_of(search.moves, holds);
  if (search.proof.is_loss() || search.moves.empty() || all_tried_lose) return {};
  const std::vector<float> policy =
      improved_policy(search.moves, search.raw_value, recipe.value_scale, recipe.prior_weight);
  float kept = 0;
  for (const float share : policy) kept += share >= kLeastShare ? share : 0;
  std::vector<MoveShare> shares;
  for (size_t i = 0; i < policy.size(); ++i) {
    if (policy[i] < kLeastShare) continue;
    shares.push_back(MoveShare::of(search.moves[i].move, policy[i] / kept));
  }
  return shares;
}

bool is_settled_by_tactics(const SearchRecord& search) {
  return search.proof.is_known() ? search.proof.plies() <= kSettledPlies : search.moves.size() == 1;
}

}  // namespace

TrainingGame::TrainingGame(const StoredGame& game, const TargetRecipe& recipe)
    : rules_(game.rules), start_(game.start), moves_(game.moves) {
  const std::vector<float> values = value_targets(game, recipe);
  values_.reserve(values.size());
  first_share_.reserve(values.size() + 1);
  for (size_t i = 0; i < values.size(); ++i) {
    const SearchRecord& search = game.searches[i];
    add(values[i], policy_target(search, recipe, game.first_searched_move() + i),
        is_settled_by_tactics(search));
  }
  shares_.shrink_to_fit();
}

TrainingGame::TrainingGame(const Game& game, Result result)
    : rules_(game.board().rules()), start_(game.start()), moves_(game.moves()) {
  auto value = static_cast<float>(value_for(start_.to_move, result));
  for (const Point move : moves_) {
    const MoveShare played = MoveShare::of(move, 1);
    add(std::exchange(value, -value), {&played, 1}, /*is_settled=*/false);
  }
}

// A sample's place is counted back from the last move, so there must be one.
TrainingGame::TrainingGame(const Sample& sample)
    : rules_(sample.board.rules()), start_(sample.board.position()), moves_(1) {
  add(sample.value, sample.policy, /*is_settled=*/false);
}

void TrainingGame::add(float value, std::span<const MoveShare> policy, bool is_settled) {
  values_.push_back(value);
  shares_.insert(shares_.end(), policy.begin(), policy.end());
  first_share_.push_back(shares_.size());
  is_settled_.push_back(is_settled);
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
