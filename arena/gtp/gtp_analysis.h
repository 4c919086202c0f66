#pragma once

#include <iosfwd>
#include <span>
#include <string_view>
#include <thread>

#include "arena/players/player.h"

namespace ninuki {

// What follows `lz-analyze`: perhaps a colour, and the centiseconds between reports, alone or after
// the word `interval`.
struct AnalysisRequest {
  std::string_view color;
  double seconds = 1;

  static AnalysisRequest parse(std::span<const std::string_view> words);
};

// Streams a player's analysis in Leela Zero's form, for as long as it lives.
class AnalysisStream {
 public:
  // The arguments must outlive it, and nothing else may use them meanwhile.
  AnalysisStream(Player& player, const Game& game, double seconds, std::ostream& output);

  // Ends the response. It rethrows what stopped the analysis, if anything did.
  void finish();

 private:
  std::ostream& output_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace ninuki
