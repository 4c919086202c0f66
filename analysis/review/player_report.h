#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/review/review.h"

namespace ninuki {

// A mistake has the first of these that fits.
enum class MistakeKind : uint8_t {
  kWinMissed,         // There was a proved win, and the move gave up much of it.
  kThreatOverlooked,  // The opponent was threatening a forced win, and the move allows one.
  kPairHung,          // The best answer captures, and the better move avoids that.
  kOpening,           // Among the first eight moves of the game.
  kOther,
};
inline constexpr int kMistakeKinds = 5;
// As JSON has it: "win-missed".
std::string to_string(MistakeKind kind);

// One player's games, summed up. All figures are that player's.
struct PlayerReport {
  struct Score {
    int games = 0;  // Those without a result too.
    int wins = 0;
    int draws = 0;
    int losses = 0;

    void add(Color color, Result result);
  };
  struct PlayedGame {
    Game game;
    Color color;
    Result result;
    std::string opponent;
    std::string where;
  };
  // The first three moves, and their images.
  struct Opening {
    uint64_t key;
    Color color;
    std::vector<Point> moves;
    Score score;
    std::vector<size_t> games;
  };
  // A move that gave up 0.24 of value or more.
  struct Mistake {
    MistakeKind kind;
    size_t game;
    size_t index;
    AnalyzedMove played;
    AnalyzedMove better;
  };

  // The side on which the player took part, in any letter case.
  std::optional<Color> side_in(const Record& record) const;
  void add(const Record& record, const Game& game, Color color, const Review& review);

  std::string player;
  Score total;
  std::array<Score, 2> by_color;
  int moves = 0;
  std::vector<PlayedGame> games;
  std::vector<Opening> openings;  // The most played first.
  std::vector<Mistake> mistakes;
};

}  // namespace ninuki
