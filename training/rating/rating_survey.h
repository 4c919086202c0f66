#pragma once

#include <functional>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/rating/rating_pool.h"
#include "base/json.h"
#include "training/rating/rating_curves.h"
#include "training/run/run_folder.h"

namespace ninuki {

// The keys elo, elo_low and elo_high.
Json to_json(const EloEstimate& rating);

// Rates players and the checkpoints of whole runs on one scale.
class RatingSurvey {
 public:
  struct Row {
    std::string name;
    EloEstimate rating;
    int64_t games = 0;
    // For a checkpoint of a run.
    std::string run;
    std::optional<Counters> counters;
  };

  struct Report {
    std::vector<Row> rows;  // As entered, after `classic`.
    EloEstimate first_move_advantage;
    std::vector<RatingCurve> curves;

    Json to_json() const;
    std::string to_csv() const;
    std::string to_svg(const std::string& title) const;
  };

  // New games are saved to `log`, and those already there count. Another survey on that log
  // is a user error.
  RatingSurvey(const Rules& rules, const PlayerSettings& settings, Path log);

  void add_player(Entrant entrant);
  // At most so many of its checkpoints, spread over the run, and the games that it rated itself.
  void add_run(const RunFolder& run, int most_checkpoints);
  void add_games(const RatedGames& games);

  int players() const { return pool_.size(); }
  int64_t games_repeated() const { return pool_.games_repeated(); }
  int64_t games() const { return pool_.games(); }
  int64_t games_left_out() const { return games_left_out_; }  // For their other rules or settings.

  // Plays at least so many more games, where they tell most.
  void play(int64_t games, int games_at_once, uint64_t seed, const std::stop_token& stop,
            const std::function<void(const RatedGames&)>& on_pairing);
  Report report() const;
  // Between the newest checkpoints of two sets of runs, which have been added.
  EloEstimate difference(std::span<const RunFolder> runs,
                         std::span<const RunFolder> baseline) const;

 private:
  void read_log(const Path& path);

  RatingPool pool_;
  Path log_;
  Descriptor lock_;
  std::set<Path> logs_read_;
  int64_t games_left_out_ = 0;
  std::vector<std::pair<int, Row>> rows_ = {{0, {.name = "classic"}}};
  std::vector<RatingCurve> curves_;  // Without their points.
};

}  // namespace ninuki
