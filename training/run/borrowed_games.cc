#include "training/run/borrowed_games.h"

namespace ninuki {

BorrowedGames::BorrowedGames(const RunFolder& lender, const Rules& rules, int64_t skipped) {
  if (const Rules theirs = lender.config().rules; theirs != rules) {
    throw UserError("{}: its games are of {}, and this run is of {}; choose with --rules",
                    lender.root().string(), theirs.to_string(), rules.to_string());
  }
  std::ranges::copy(lender.game_segments(), std::back_inserter(segments_));
  if (segments_.empty()) throw UserError("{}: it has no games yet", lender.root().string());
  first_wanted_ = segments_.front().games_before + skipped;
  while (segments_.size() > 1 && segments_[1].games_before <= first_wanted_) segments_.pop_front();
}

std::optional<StoredGame> BorrowedGames::next() {
  for (; games_.empty() && !segments_.empty(); segments_.pop_front()) {
    int64_t number = segments_.front().games_before;
    for (StoredGame& game : segments_.front().read().games) {
      if (number++ >= first_wanted_) games_.push_back(std::move(game));
    }
  }
  if (games_.empty()) return std::nullopt;
  StoredGame game = std::move(games_.front());
  games_.pop_front();
  return game;
}

bool BorrowedGames::lend(const std::function<void(StoredGame)>& take, const Notify& notify) {
  const std::scoped_lock lock(mutex_);
  if (has_ended_) return false;
  if (std::optional<StoredGame> game = next()) {
    take(std::move(*game));
  } else {
    has_ended_ = true;
    notify("The other run's games are all learned; self-play takes over.");
  }
  return true;
}

}  // namespace ninuki
