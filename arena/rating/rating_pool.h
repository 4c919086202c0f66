#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/match/entrant.h"
#include "arena/rating/rating_fit.h"
#include "arena/rating/rating_log.h"

namespace ninuki {

// Players on one scale, with `classic` at zero, and all their results under one set of rules and
// settings.
class RatingPool {
 public:
  // Enough that loading the two players is a small part of the cost.
  static constexpr int kPairsPerPairing = 4;

  // A few games between two players, by their numbers.
  struct Pairing {
    int first;
    int second;
    std::vector<Opening> openings;
  };

  RatingPool(const Rules& rules, const PlayerSettings& settings);

  // Returns its number; a player that is there already keeps the one it has. `similar_to` is the
  // player that it is likely to be nearest.
  int enter(Entrant entrant, int similar_to = 0);
  int size() const { return static_cast<int>(entrants_.size()); }
  const Entrant& entrant(int player) const { return entrants_[player]; }

  // Returns false, and leaves them out, if the games had other rules or settings. Games of players
  // that were never entered count too: they still tie the others together.
  bool add(const RatedGames& games);
  int64_t games_of(int player) const;
  int64_t games() const { return games_; }
  // Those that were left out, because the same players had met on the same openings.
  int64_t games_repeated() const { return games_repeated_; }

  // Entered players have their own numbers in it.
  RatingFit fit() const;
  // The pairings that would tell most, on fresh openings.
  std::vector<Pairing> plan(int pairings, const OpeningEvaluator& value_of, uint64_t seed) const;

  // Any number of threads may play at once. Returns nothing if it was stopped.
  std::optional<RatedGames> play(const Pairing& pairing, const std::stop_token& stop) const;

 private:
  Rules rules_;
  PlayerSettings settings_;
  std::string rules_text_;
  std::string settings_text_;
  std::vector<Entrant> entrants_;
  std::vector<int> similar_;
  std::map<std::pair<std::string, std::string>, Tally> black_against_white_;
  std::set<std::pair<std::array<std::string, 2>, uint64_t>> trials_;
  int64_t games_ = 0;
  int64_t games_repeated_ = 0;
};

}  // namespace ninuki
