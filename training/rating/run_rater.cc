#include "training/rating/run_rater.h"

#include <utility>

#include "base/stopwatch.h"

namespace ninuki {
namespace {

// More would narrow the intervals too slowly to be worth the time.
constexpr int64_t kEnoughGamesPerPlayer = 400;

RatingPool empty_pool(const TrainConfig& config) {
  return {config.rules, {.visits = config.rating.visits, .device = config.device}};
}

}  // namespace

RunRater::RunRater(RunFolder folder, const TrainConfig& config)
    : folder_(std::move(folder)), config_(config), pool_(empty_pool(config)) {
  if (config.rating.cpu_share > 0) load_folder();
}

void RunRater::load_folder() {
  pool_ = empty_pool(config_);
  generation_of_player_ = {0};
  for (const RatedGames& games : read_rating_log(folder_.ratings_path())) pool_.add(games);
  std::vector<int64_t> kept = folder_.generations();
  stride_ = config_.run.stride_at(kept.empty() ? 0 : kept.back());
  std::erase_if(kept, [&](int64_t generation) { return generation % stride_ != 0; });
  admit(kept);
}

void RunRater::enter(int64_t generation) {
  if (config_.rating.cpu_share == 0 || generation % config_.run.stride_at(generation) != 0) return;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(generation);
}

void RunRater::admit(const std::vector<int64_t>& generations) {
  for (const int64_t generation : generations) {
    const Path path = folder_.model_path(generation);
    try {
      pool_.enter(Entrant::from_model(path, Model::load(path)), pool_.size() - 1);
    } catch (const UserError&) {
      if (exists(path)) throw;  // Else it was thinned out meanwhile.
    }
    generation_of_player_.resize(pool_.size(), generation);
  }
  value_of_ = nullptr;
  refresh();
}

bool RunRater::play_if_owed(double cpu_seconds, const std::stop_token& stop) {
  const std::unique_lock playing(playing_, std::try_to_lock);
  if (!playing || cpu_seconds_used_ >= config_.rating.cpu_share * cpu_seconds) return false;
  const Stopwatch watch(Stopwatch::Kind::kThreadCpu);
  std::unique_lock lock(mutex_);
  const std::vector<int64_t> newcomers = std::exchange(waiting_, {});
  lock.unlock();
  if (!newcomers.empty()) {
    // Models that left the disk must leave the memory too.
    config_.run.stride_at(newcomers.back()) > stride_ ? load_folder() : admit(newcomers);
  }
  if (!wants_games_) return false;

  const int newest = pool_.size() - 1;
  if (!value_of_) value_of_ = make_opening_evaluator(pool_.entrant(newest).model, config_.device);
  for (const RatingPool::Pairing& pairing : pool_.plan(1, value_of_, config_.run.seed)) {
    if (const std::optional<RatedGames> games = pool_.play(pairing, stop)) {
      append_to_rating_log(folder_.ratings_path(), *games);
      pool_.add(*games);
    }
  }
  refresh();
  cpu_seconds_used_ += watch.seconds();
  return true;
}

void RunRater::refresh() {
  int player = pool_.size() - 1;
  int64_t seats = 0;
  for (int model = 1; model <= player; ++model) seats += pool_.games_of(model);
  wants_games_ = seats < kEnoughGamesPerPlayer * player ||
                 (player > 0 && pool_.games_of(player) < kLeastGamesToShow);
  while (player > 0 && pool_.games_of(player) < kLeastGamesToShow) --player;
  if (player == 0) return;
  const EloEstimate rating = pool_.fit().rating(player);
  const std::scoped_lock lock(mutex_);
  newest_ = {.generation = generation_of_player_[player], .rating = rating};
}

std::optional<CheckpointRating> RunRater::newest_rating() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

}  // namespace ninuki
