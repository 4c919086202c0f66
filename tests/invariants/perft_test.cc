// Counts the move trees of awkward positions, with the fast rules and with the plain ones.
#include "core/notation.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"
#include "tests/support/plain_game.h"

namespace ninuki::testing {
namespace {

struct Leaves {
  int64_t count = 0;
  int64_t finished = 0;  // Games that are over, which end their branch early.
  int64_t pairs = 0;

  void add(const Position& position, bool is_over) {
    ++count;
    finished += static_cast<int>(is_over);
    pairs += position.pairs[0] + position.pairs[1];
  }
  std::array<int64_t, 3> all() const { return {count, finished, pairs}; }
};

void perft(Board& board, int plies, Leaves& leaves) {
  if (plies == 0 || board.is_over()) return leaves.add(board.position(), board.is_over());
  for (const Point move : board.legal_moves()) {
    const TrialMove trial(board, move);
    perft(board, plies - 1, leaves);
  }
  ASSERT_TRUE(board.is_consistent());
}

void perft(const PlainGame& game, int plies, Leaves& leaves) {
  const bool is_over = game.outcome().result != Result::kOngoing;
  if (plies == 0 || is_over) return leaves.add(game.position(), is_over);
  for (int index = 0; index < kMaxPoints; ++index) {
    if (game.legality(Point::from_index(index)) != Legality::kLegal) continue;
    PlainGame next = game;
    next.play(Point::from_index(index));
    perft(next, plies - 1, leaves);
  }
}

struct Case {
  const char* name;
  const char* rules;
  const char* moves;
  std::array<int64_t, 3> at_three_plies;
};

constexpr auto kCases = std::to_array<Case>({
    {"the first moves", "pente,size=9", "", {80 * 56 - 56, 0, 0}},
    {"a double-three", "ninuki,size=9", "E5 A1 F5 A3 D4 A5 D3 J9", {362392, 0, 2}},
    {"a five that can be broken",
     "ninuki,size=9",
     "E5 E4 E6 A1 D5 A3 C5 A7 F5 J9 G5",
     {4970, 70, 4907}},
    {"an overline to cut with the last pair",
     "ninuki,size=9,pairs_to_win=1",
     "E5 B3 B2 C3 J9 D3 J7 F3 H1 G3 G9 B4 D9 E3",
     {282949, 4665, 4666}},
});

TEST(Perft, BothStatementsOfTheRulesCountAlike) {
  for (const Case& awkward : kCases) {
    SCOPED_TRACE(awkward.name);
    Board board = board_of(awkward.moves, awkward.rules);
    PlainGame plain(board.rules());
    for (const Point move : parse_moves(awkward.moves)) plain.play(move);
    Leaves fast;
    Leaves slow;
    perft(board, 2, fast);
    perft(plain, 2, slow);
    EXPECT_EQ(fast.all(), slow.all());
  }
}

TEST(Perft, TheCountsAtThreePliesStayAsTheyAre) {
  for (const Case& awkward : kCases) {
    Board board = board_of(awkward.moves, awkward.rules);
    Leaves leaves;
    perft(board, 3, leaves);
    EXPECT_EQ(leaves.all(), awkward.at_three_plies) << awkward.name;
  }
}

}  // namespace
}  // namespace ninuki::testing
