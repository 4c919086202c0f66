#include "selfplay/game_in_progress.h"

#include <cmath>
#include <utility>

#include "base/checksum.h"
#include "base/files.h"
#include "selfplay/openings.h"

namespace ninuki {
namespace {

// Unsearched moves are stored while they are among the likeliest, and likely enough to matter.
constexpr int kLikeliestMoves = 20;
constexpr float kLeastPrior = 0.002F;
// Times the usual playouts.
constexpr int kFirstReplyFactor = 8;

bool is_first_reply(const Board& board) {
  return board.stones_played() == 1 && !board.grid().is_empty(board.rules().centre());
}

size_t tree_bytes(const SelfPlayConfig& config) {
  constexpr size_t kPerPlayout = 2 * (kMaxPoints * sizeof(Edge) + 8 * sizeof(Node));
  return kMegabyte +
         kPerPlayout * std::max({config.visits, config.first_visits, kMostDeepenedVisits});
}

// Even openings nearly always pass and lopsided ones seldom, so that the value head sees both.
double chance_to_keep_opening(float value) { return std::pow(1 - value * value, 4) + 0.02; }

}  // namespace

GameInProgress::GameInProgress(const SelfPlayRecipe& recipe, Random random)
    : recipe_(recipe), random_(random), search_(recipe.search, tree_bytes(recipe.selfplay)) {
  start_game();
}

std::optional<StoredGame> GameInProgress::resume(const PublishedModel& model) {
  if (awaiting_ == Awaiting::kOpening &&
      !random_.chance(chance_to_keep_opening(playout_.evaluation.value))) {
    propose_balanced_opening();
    return std::nullopt;
  }
  const bool is_young = model.positions < recipe_.selfplay.young_positions;
  if (awaiting_ == Awaiting::kLeaf) {
    search_.back_up(playout_);
  } else {
    start_search(model, is_young);
  }
  awaiting_ = Awaiting::kLeaf;
  if (search_until_leaf()) return std::nullopt;

  play_move(model.id);
  if (!board_.is_over()) {
    awaiting_ = Awaiting::kRoot;
    playout_.board = board_;
    return std::nullopt;
  }
  game_.outcome = board_.outcome();
  game_.id = checksum(bytes_of<Point>(game_.moves), random_.next());
  StoredGame finished = std::move(game_);
  if (is_young || !random_.chance(recipe_.selfplay.fork_share) || !start_fork(finished))
    start_game();
  return finished;
}

void GameInProgress::start_search(const PublishedModel& model, bool is_young) {
  GumbelRoot::Config config = recipe_.selfplay.root_after(model.positions, model.visit_factor);
  config.noise_chooses = is_young || board_.stones_played() < recipe_.selfplay.noisy_stones;
  // The network learns this position by heart. A reply that it once gave up on would then seldom
  // be sampled, and never be searched for long enough to show its worth.
  const bool tries_all = !is_young && is_first_reply(board_);
  search_.forget();  // Sequential halving needs its visits even.
  search_.set_root(board_, playout_.evaluation, {.merges_symmetric = tries_all});
  if (tries_all) {
    config.sampled_moves = search_.move_count();
    config.visits =
        std::max(config.visits, std::min(kFirstReplyFactor * config.visits, kMostDeepenedVisits));
  }
  root_ = std::make_unique<GumbelRoot>(search_, config, random_);
}

// From a position of the parent that was still open, by a move that was searched and not played.
bool GameInProgress::start_fork(const StoredGame& parent) {
  double total = 0;
  Opening start;
  for (size_t i = 0; i < parent.searches.size(); ++i) {
    const auto played =
        parent.moves.begin() + static_cast<ptrdiff_t>(parent.first_searched_move() + i);
    for (const MoveReport& move : parent.searches[i].moves) {
      if (move.visits == 0 || move.proof.is_known() || move.move == *played) continue;
      const double weight = chance_to_keep_opening(move.value);
      total += weight;
      if (!random_.chance(weight / total)) continue;
      start.assign(parent.moves.begin(), played);
      start.push_back(move.move);
    }
  }
  if (start.empty()) return false;
  game_ = {.rules = recipe_.rules, .moves = start};
  awaiting_ = Awaiting::kRoot;
  playout_.board = board_ = board_after(recipe_.rules, start);
  return !board_.is_over();
}

void GameInProgress::start_game() {
  const SelfPlayConfig& config = recipe_.selfplay;
  const Rules& rules = recipe_.rules;
  game_ = {.rules = rules};
  const double kind = random_.uniform();
  awaiting_ = Awaiting::kRoot;
  if (recipe_.openings && random_.chance(config.openings_share)) {
    game_.moves = (*recipe_.openings)[random_.below(recipe_.openings->size())];
    playout_.board = board_ = board_after(rules, game_.moves);
  } else if (kind < config.empty_board_share) {
    playout_.board = board_ = Board(rules);
  } else if (kind < config.empty_board_share + config.uneven_share) {
    const int x = random_.below(rules.size);
    const Point anchor(x, random_.below(rules.size));
    propose_opening(random_.between(1, config.opening_stones), anchor);
  } else {
    propose_balanced_opening();
  }
}

void GameInProgress::propose_opening(int stones, Point anchor) {
  game_.moves = random_opening(recipe_.rules, stones, anchor, random_);
  playout_.board = board_ = board_after(recipe_.rules, game_.moves);
}

void GameInProgress::propose_balanced_opening() {
  awaiting_ = Awaiting::kOpening;
  propose_opening(random_.between(1, recipe_.selfplay.opening_stones), recipe_.rules.centre());
}

// False once the search is over.
bool GameInProgress::search_until_leaf() {
  while (!search_.is_full()) {
    const std::optional<int> move = root_->next_move();
    if (!move) break;
    if (search_.gather(playout_, move) == Search::Step::kNeedsEvaluation) return true;
  }
  return false;
}

void GameInProgress::play_move(uint64_t model) {
  const Node& node = search_.root();
  const MoveReport chosen = search_.report(root_->chosen_move());
  SearchRecord record{.model = model,
                      .visits = static_cast<int>(node.visits),
                      .raw_value = node.raw_value.value_or(0),
                      .value = chosen.visits > 0 ? chosen.value : node.value(),
                      .proof = node.proof};
  for (int i = 0; i < search_.move_count(); ++i) {
    const MoveReport move = search_.report(i);
    if (move.visits > 0 || (i < kLikeliestMoves && move.prior >= kLeastPrior)) {
      record.moves.push_back(move);
    }
  }
  game_.searches.push_back(std::move(record));
  game_.moves.push_back(chosen.move);
  board_.play(chosen.move);
}

}  // namespace ninuki
