#pragma once

#include <iosfwd>
#include <span>
#include <string_view>
#include <thread>

#include "arena/players/player.h"

namespace ninuki {

// What follows `lz-analyze`: perhaps a colour, the centiseconds between reports (alone or after the
// word `interval`), and any `allow` or `avoid COLOUR POINTS MOVES`.
struct AnalysisRequest {
  std::string_view color;
  double seconds = 1;
  PointSet left_out;  // Of the next move. Later ones cannot be restricted.

  static AnalysisRequest parse(std::span<const std::string_view> words, const Board& board);
};

// "b", "black", "w" or "white".
Color parse_gtp_color(std::string_view word);

// Streams a player's analysis in Leela Zero's form, for as long as it lives.
class AnalysisStream {
 public:
  // The arguments must outlive it, and nothing else may use them meanwhile.
  AnalysisStream(Player& player, const Game& game, const AnalysisRequest& request,
                 std::ostream& output);

  // Ends the response. It rethrows what stopped the analysis, if anything did.
  void finish();

 private:
  std::ostream& output_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace ninuki
