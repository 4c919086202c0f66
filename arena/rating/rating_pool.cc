#include "arena/rating/rating_pool.h"

#include <algorithm>

#include "base/checksum.h"
#include "core/symmetry.h"

namespace ninuki {

RatingPool::RatingPool(const Rules& rules, const PlayerSettings& settings)
    : rules_(rules),
      settings_(settings),
      rules_text_(rules.to_stored()),
      settings_text_(settings.to_string()) {
  enter(Entrant::classic());
}

int RatingPool::enter(Entrant entrant, int similar_to) {
  const auto found = std::ranges::find(entrants_, entrant.id, &Entrant::id);
  if (found != entrants_.end()) return static_cast<int>(found - entrants_.begin());
  entrants_.push_back(std::move(entrant));
  similar_.push_back(similar_to);
  return size() - 1;
}

bool RatingPool::add(const RatedGames& games) {
  if (games.rules != rules_text_ || games.settings != settings_text_) return false;
  if (games.openings != 0 && !trials_.emplace(games.ids, games.openings).second) {
    games_repeated_ += games.games();
    return true;
  }
  const auto& [as_black, as_white] = games.first_by_color;
  black_against_white_[{games.ids[0], games.ids[1]}] += as_black;
  black_against_white_[{games.ids[1], games.ids[0]}] +=
      {.wins = as_white.losses, .draws = as_white.draws, .losses = as_white.wins};
  games_ += games.games();
  return true;
}

int64_t RatingPool::games_of(int player) const {
  int64_t games = 0;
  const std::string& id = entrants_[player].id;
  for (const auto& [ids, tally] : black_against_white_) {
    if (ids.first == id || ids.second == id) games += tally.games();
  }
  return games;
}

RatingFit RatingPool::fit() const {
  std::map<std::string, int> numbers;
  const auto number_of = [&](const std::string& id) {
    return numbers.try_emplace(id, static_cast<int>(numbers.size())).first->second;
  };
  for (const Entrant& entrant : entrants_) number_of(entrant.id);
  std::vector<Meeting> meetings;
  meetings.reserve(black_against_white_.size());
  for (const auto& [ids, tally] : black_against_white_) {
    meetings.push_back({.black = number_of(ids.first),
                        .white = number_of(ids.second),
                        .games = static_cast<double>(tally.games()),
                        .black_points = tally.points()});
  }
  // A player known only from its results is tied to an opponent, not to the far-off zero.
  std::vector<int> similar = similar_;
  similar.resize(numbers.size(), 0);
  for (const Meeting& meeting : meetings) {
    const auto [earlier, later] = std::minmax(meeting.black, meeting.white);
    if (later >= size() && earlier < later) similar[later] = earlier;
  }
  return {similar, meetings};
}

std::vector<RatingPool::Pairing> RatingPool::plan(int pairings, const OpeningEvaluator& value_of,
                                                  uint64_t seed) const {
  // Players are deterministic, so an opening played twice would be counted twice for nothing.
  OpeningSeries series(rules_, value_of,
                       Random(seed, checksum("rating", games_ + games_repeated_)));
  std::vector<Pairing> planned;
  for (const auto& [first, second] :
       fit().most_telling_pairings(size(), pairings, 2 * kPairsPerPairing)) {
    Pairing& pairing = planned.emplace_back(first, second);
    for (int i = 0; i < kPairsPerPairing; ++i) pairing.openings.push_back(series.next());
  }
  return planned;
}

std::optional<RatedGames> RatingPool::play(const Pairing& pairing,
                                           const std::stop_token& stop) const {
  const Entrant& first = entrants_[pairing.first];
  const Entrant& second = entrants_[pairing.second];
  const std::array players = {first.make_player(settings_), second.make_player(settings_)};
  const std::array<Seat, 2> seats = {
      {{players[0].get(), settings_.limits()}, {players[1].get(), settings_.limits()}}};
  RatedGames games{.rules = rules_text_, .settings = settings_text_, .ids = {first.id, second.id}};
  for (const Opening& opening : pairing.openings) {
    games.openings += canonical_hash(board_after(rules_, opening));
    for (const Color color : kColors) {
      const int black = index_of(color);
      const auto game = referee_game(rules_, opening, {seats[black], seats[1 - black]}, stop);
      if (!game) return std::nullopt;
      games.first_by_color[black].add(value_for(color, game->result));
      if (!game->detail.empty()) ++games.forfeits;
    }
  }
  return games;
}

}  // namespace ninuki
