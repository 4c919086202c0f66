#include "mcts/gumbel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ninuki {
namespace {

// How many logits a unit of value is worth. It grows as values become more certain.
float value_weight(int64_t most_visits, double value_scale) {
  return static_cast<float>(value_scale) * static_cast<float>(50 + most_visits);
}

// A proof outranks any estimate, however sure.
float merit(const MoveReport& move) { return move.value * (move.proof.is_known() ? 1.25F : 1); }

}  // namespace

GumbelRoot::GumbelRoot(const Search& search, const Config& config, Random& random)
    : search_(&search),
      config_(config),
      waiting_(search.move_count()),
      playouts_left_(config.visits) {
  logits_.resize(waiting_.size());
  std::vector<float> noisy_logits(waiting_.size());
  for (int move = 0; move < search.move_count(); ++move) {
    logits_[move] = std::log(search.report(move).prior);
    noisy_logits[move] = logits_[move] + static_cast<float>(random.gumbel());
  }
  if (config.noise_chooses) logits_ = noisy_logits;
  std::iota(waiting_.begin(), waiting_.end(), 0);
  std::ranges::sort(waiting_, {}, [&](int move) { return noisy_logits[move]; });
  const int sampled = std::min(config.sampled_moves, search.move_count());
  contenders_.assign(waiting_.rbegin(), waiting_.rbegin() + sampled);
  waiting_.resize(waiting_.size() - sampled);
  rounds_left_ = std::max(1, std::bit_width(contenders_.size() - 1));
  // An only move needs just a value.
  if (search.move_count() == 1) playouts_left_ = 1;
}

std::optional<int> GumbelRoot::next_move() {
  if (search_->root().proof.load().is_known()) return std::nullopt;
  replace_lost_moves();
  if (playouts_left_ <= 0) return std::nullopt;
  if (left_in_round_ == 0) {
    if (has_started_) keep_best((contenders_.size() + 1) / 2);
    has_started_ = true;
    const int count = static_cast<int>(contenders_.size());
    left_in_round_ = std::max(playouts_left_ / rounds_left_ / count, 1) * count;
    if (--rounds_left_ == 0) left_in_round_ = playouts_left_;
  }
  --left_in_round_;
  --playouts_left_;
  return std::ranges::min(contenders_, {}, [&](int move) {
    const MoveReport report = search_->report(move);
    return std::pair(report.proof.is_known(), report.visits);
  });
}

// Where most moves lose at once, the few that were sampled would otherwise miss the defence.
void GumbelRoot::replace_lost_moves() {
  for (int& move : contenders_) {
    while (!waiting_.empty() && search_->report(move).proof.is_loss()) {
      move = waiting_.back();
      waiting_.pop_back();
    }
  }
}

void GumbelRoot::keep_best(size_t count) {
  const std::vector<int> ranked = ranking();
  contenders_.assign(ranked.begin(), ranked.begin() + static_cast<ptrdiff_t>(count));
  // They come back if the leaders turn out to lose.
  waiting_.insert(waiting_.end(), ranked.rbegin(), ranked.rend() - static_cast<ptrdiff_t>(count));
}

std::vector<int> GumbelRoot::ranking() const {
  int64_t most_visits = 0;
  for (const int move : contenders_)
    most_visits = std::max(most_visits, search_->report(move).visits);
  const float weight = value_weight(most_visits, config_.value_scale);
  std::vector<int> ranked = contenders_;
  std::ranges::stable_sort(ranked, std::greater(), [&](int move) {
    const MoveReport report = search_->report(move);
    return std::pair(!report.proof.is_loss(),
                     logits_[move] + weight * (report.visits > 0 ? merit(report) : -1));
  });
  return ranked;
}

int GumbelRoot::chosen_move() const {
  return search_->root().proof.load().is_known() ? search_->best_move() : ranking().front();
}

std::vector<float> improved_policy(std::span<const MoveReport> moves, float raw_value,
                                   double value_scale, double prior_weight) {
  int64_t visits = 0;
  int64_t most_visits = 0;
  float visited_prior = 0;
  float visited_value = 0;
  float highest_prior = 0;
  for (const MoveReport& move : moves) {
    if (move.visits == 0) continue;
    visits += move.visits;
    most_visits = std::max(most_visits, move.visits);
    visited_prior += move.prior;
    highest_prior = std::max(highest_prior, move.prior);
    visited_value += move.prior * move.value;
  }
  const auto count = static_cast<float>(visits);
  const float blend =
      visits == 0 ? raw_value : (raw_value + count * visited_value / visited_prior) / (1 + count);

  const float weight = value_weight(most_visits, value_scale);
  std::vector<float> policy;
  policy.reserve(moves.size());
  for (const MoveReport& move : moves) {
    const float logit = std::log(move.prior);
    policy.push_back(move.visits == 0 ? logit + weight * blend
                                      : std::lerp(std::log(highest_prior), logit,
                                                  static_cast<float>(prior_weight)) +
                                            weight * merit(move));
  }
  const float best = std::ranges::max(policy);
  float total = 0;
  for (float& share : policy) total += share = std::exp(share - best);
  for (float& share : policy) share /= total;
  return policy;
}

}  // namespace ninuki
