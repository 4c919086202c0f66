#pragma once

#include <cstdint>
#include <exception>
#include <limits>
#include <span>
#include <vector>

#include "base/files.h"
#include "base/notify.h"
#include "selfplay/game_frames.h"

namespace ninuki {

// A folder of segment files that only grow. Each is named after the number of games and positions
// that came before it, so the newest one alone gives the totals.
class GameStore {
 public:
  struct Segment {
    Path path;
    int64_t games_before = 0;
    int64_t positions_before = 0;
    // A crash can tear the newest segment's last frame, and nothing else. So many games come before
    // any such frame.
    int64_t games_before_tear = std::numeric_limits<int64_t>::max();

    // A segment that is damaged or cut short is a user error.
    DecodedFrames read() const;
  };

  // Oldest first. `least_games` are known to have been stored.
  static std::vector<Segment> segments_in(const Path& folder, int64_t least_games = 0);

  // The newest segments that hold at least so many positions, or all there are.
  static std::vector<Segment> newest_of(std::vector<Segment> segments, int64_t positions);

  // To append. It takes off a torn last frame, and says so. Counting goes on from the given totals
  // if the folder's own are lower.
  GameStore(Path folder, const Notify& notify, int64_t least_games = 0,
            int64_t least_positions = 0);

  // Over the store's whole life, deleted segments included.
  int64_t games() const { return games_; }
  int64_t positions() const { return positions_; }

  void append(std::span<const StoredGame> games);
  // The same for games that are already encoded. After a write has failed, every append fails.
  void append_frames(std::string_view frames, std::span<const StoredGame> games);
  // Deletes the oldest segments that the newest `positions` do not need.
  void keep_newest(int64_t positions) const;

 private:
  void count(std::span<const StoredGame> games);

  Path folder_;
  int64_t games_ = 0;
  int64_t positions_ = 0;
  Path open_segment_;
  size_t open_bytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace ninuki
