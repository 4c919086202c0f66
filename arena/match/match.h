#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "arena/match/entrant.h"
#include "arena/match/match_record.h"

namespace ninuki {

// A match's openings, in order.
struct OpeningSource {
  std::string description;  // The same for the same series, and for no other.
  std::function<Opening()> next;
  std::optional<int64_t> count;  // If it ends.

  // One opening a line, or any other records. One that is illegal or over is a user error. One
  // that leads to the position of an earlier one, or to its mirror image, is named and left out.
  static OpeningSource from_file(const Path& path, const Rules& rules, const Notify& notify = {});
  static OpeningSource generated(const Rules& rules, const std::shared_ptr<const Model>& judge,
                                 uint64_t seed);
};

struct MatchPlan {
  Rules rules;
  std::array<Entrant, 2> entrants;  // A and B.
  std::array<PlayerSettings, 2> settings;
  OpeningSource openings;
  int64_t pairs = 0;
  std::optional<Sprt> sprt;  // Ends the match early.

  MatchTerms terms() const;
};

struct MatchStanding {
  MatchScore score;
  // The test takes the pairs in the order of their openings, so that quick games do not get ahead,
  // and stays where it first crosses a bound.
  Pentanomial tested{};
  Sprt::Verdict verdict = Sprt::Verdict::kContinue;
  bool is_finished = false;
};

// Plays each opening once with each colour, and saves each pair as it ends.
class Match {
 public:
  // Resumes the match that the folder holds. Another match there is a user error.
  Match(MatchPlan plan, const MatchFolder& folder);

  const MatchStanding& standing() const { return standing_; }

  // `on_pair` gets the new games, from one thread at a time.
  void play(int games_at_once, const std::stop_token& stop,
            const std::function<void(const MatchGames&)>& on_pair);

 private:
  struct Job {
    Opening opening;
    std::vector<int64_t> games;
  };

  std::optional<Job> next_job();
  void count_pair(int64_t pair);
  void update_test();
  bool is_whole(int64_t pair) const {
    return games_.contains(2 * pair) && games_.contains(2 * pair + 1);
  }

  const MatchPlan plan_;
  const MatchTerms terms_;
  const MatchFolder folder_;
  const Descriptor folder_lock_;

  std::mutex mutex_;  // For all that follows.
  MatchGames games_;
  std::unordered_set<uint64_t> played_;  // The openings' canonical hashes.
  MatchStanding standing_;
  int64_t next_pair_ = 0;
  int64_t pairs_in_order_ = 0;  // Whole, with none missing before them.
};

}  // namespace ninuki
