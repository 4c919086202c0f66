#include <set>

#include "core/game.h"
#include "core/symmetry.h"
#include "selfplay/game_store.h"
#include "selfplay/openings.h"
#include "selfplay/self_player.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

// Publishes a new model for every slice.
struct Ends : ModelSource, GameSink {
  int batch = 1;
  uint64_t models = 0;
  std::vector<StoredGame> games;

  PublishedModel newest_model() override {
    return {.id = ++models, .network = std::make_shared<FlatNetwork>(batch)};
  }
  void accept(StoredGame game, Evaluator& /*evaluator*/) override {
    games.push_back(std::move(game));
  }
};

std::vector<StoredGame> some_games(size_t count, int batch = 1,
                                   const char* rules = "ninuki,size=9") {
  Ends ends;
  ends.batch = batch;
  SelfPlayer player(
      {.rules = Rules::parse(rules), .selfplay = {.empty_board_share = 0.2, .uneven_share = 0.2}},
      Random(1));
  while (ends.games.size() < count) player.play_slice(ends, ends);
  ends.games.resize(count);
  return ends.games;
}

TEST(SelfPlay, PlaysWholeLegalGamesFromVariedStarts) {
  std::set<uint64_t> ids;
  std::set<size_t> opening_lengths;
  for (const StoredGame& game : some_games(40, 1, "pente,size=9")) {
    const Verdict verdict = judge(Board(game.rules), game.moves);
    EXPECT_FALSE(verdict.illegal);
    EXPECT_TRUE(verdict.board.is_over());
    EXPECT_EQ(verdict.board.outcome(), game.outcome);
    ids.insert(game.id);
    opening_lengths.insert(game.first_searched_move());
  }
  EXPECT_EQ(ids.size(), 40);
  EXPECT_TRUE(opening_lengths.contains(0));
  EXPECT_GE(opening_lengths.size(), 6);
}

TEST(SelfPlay, AForkLeavesItsParentByAMoveThatWasSearchedAndOnlyOnceTheModelIsGrown) {
  const auto forks_with = [](int64_t young_positions) {
    Ends ends;
    SelfPlayer player(
        {.rules = {.size = 9}, .selfplay = {.young_positions = young_positions, .fork_share = 0.9}},
        Random(1));
    while (ends.games.size() < 20) player.play_slice(ends, ends);
    int forks = 0;
    for (size_t i = 1; i < ends.games.size(); ++i) {
      const StoredGame& parent = ends.games[i - 1];
      const StoredGame& game = ends.games[i];
      const size_t start = game.first_searched_move();
      const size_t shared =
          std::ranges::mismatch(game.moves, parent.moves).in1 - game.moves.begin();
      if (shared < std::max<size_t>(3, parent.first_searched_move()) || shared + 1 != start)
        continue;
      const auto& moves = parent.searches.at(shared - parent.first_searched_move()).moves;
      const auto tried = std::ranges::find(moves, game.moves[shared], &MoveReport::move);
      forks += static_cast<int>(tried != moves.end() && tried->visits > 0);
    }
    return forks;
  };
  EXPECT_GT(forks_with(0), 10);
  EXPECT_EQ(forks_with(1), 0);
}

TEST(SelfPlay, EachDistinctReplyToTheCentreIsSearchedAndOtherMovesAreSampled) {
  Ends ends;
  SelfPlayer player(
      {.rules = {.size = 9}, .selfplay = {.young_positions = 0, .empty_board_share = 1}},
      Random(1));
  while (ends.games.empty()) player.play_slice(ends, ends);
  const auto searched_at = [&](int ply) {
    return std::ranges::count_if(ends.games[0].searches.at(ply).moves,
                                 [](const MoveReport& move) { return move.visits > 0; });
  };
  EXPECT_EQ(searched_at(1), 14);
  EXPECT_EQ(searched_at(2), SelfPlayConfig().sampled_moves);
}

TEST(SelfPlay, GamesInProgressTakeUpANewModel) {
  const StoredGame game = some_games(12, 8).back();
  EXPECT_LT(game.searches.front().model, game.searches.back().model);
}

TEST(Openings, ASeriesIsBalancedAndDistinctUnderSymmetry) {
  const Rules rules = Rules::parse("pente,size=9");
  const OpeningEvaluator value_of = [](const Board& board) {
    return board.stones_played() == 3 ? 0.0F : 0.9F;
  };
  OpeningSeries series(rules, value_of, Random(1));
  std::set<uint64_t> distinct;
  for (int i = 0; i < 100; ++i) {
    Game game(rules);
    game.play(series.next());
    EXPECT_EQ(game.moves().size(), 3);
    distinct.insert(canonical_hash(game.board()));
  }
  EXPECT_EQ(distinct.size(), 100);
}

TEST(Frames, KeepWhatTheSearchFound) {
  const std::vector<StoredGame> games = some_games(3);
  const std::string bytes = encode_frame(games);
  const std::vector<StoredGame> read = decode_frames(bytes).games;
  ASSERT_EQ(read.size(), games.size());
  EXPECT_EQ(encode_frame(read), bytes);
  EXPECT_EQ(read[1].id, games[1].id);
  EXPECT_EQ(read[1].moves, games[1].moves);
  for (size_t ply = 0; ply < games[1].searches.size(); ++ply) {
    const SearchRecord& ours = read[1].searches.at(ply);
    const SearchRecord& theirs = games[1].searches[ply];
    EXPECT_EQ(std::tie(ours.model, ours.visits, ours.proof),
              std::tie(theirs.model, theirs.visits, theirs.proof));
    EXPECT_NEAR(ours.value, theirs.value, 1e-4);
    for (size_t i = 0; i < theirs.moves.size(); ++i) {
      EXPECT_EQ(ours.moves.at(i).visits, theirs.moves[i].visits);
      EXPECT_NEAR(ours.moves[i].prior / theirs.moves[i].prior, 1, 0.052);
    }
  }
}

TEST(Frames, ACutLastFrameIsTornAndAnyOtherDamageIsAnError) {
  const std::string first = encode_frame(some_games(1));
  const std::string second = encode_frame(some_games(2));
  for (const std::string& damaged : damaged_copies(second, 300)) {
    if (damaged.size() == second.size()) {
      EXPECT_THAT(refusal([&] { decode_frames(first + damaged); }), HasSubstr("damaged"));
      continue;
    }
    const DecodedFrames decoded = decode_frames(first + damaged);
    EXPECT_EQ(decoded.games.size(), 1);
    EXPECT_EQ(decoded.torn_bytes, damaged.size());
  }
}

TEST(Frames, AGameThatBreaksItsRulesIsRefused) {
  std::vector<StoredGame> games = some_games(1);
  games[0].outcome = {Result::kDraw, Reason::kNoMove};
  EXPECT_THAT(refusal([&] { decode_frames(encode_frame(games)); }), HasSubstr("its ending"));
  games[0].moves.back() = Point(18, 18);
  EXPECT_THAT(refusal([&] { decode_frames(encode_frame(games)); }), HasSubstr("off-board"));
}

TEST(GameStore, CountsOnAfterACrashAndAfterOldGamesAreDeleted) {
  const Path folder = scratch_folder();
  const std::vector<StoredGame> games = some_games(2);
  const auto positions = static_cast<int64_t>(games[0].searches.size() + games[1].searches.size());
  int notices = 0;
  const Notify notify = [&](const std::string&) { ++notices; };
  for (int life = 0; life < 3; ++life) {
    GameStore store(folder, notify);
    EXPECT_EQ(notices, life);
    EXPECT_EQ(store.games(), 2 * life);
    store.append(games);
    append_to_file(GameStore::segments_in(folder).back().path, encode_frame(games).substr(0, 50));
  }
  GameStore(folder, notify).keep_newest(positions + 1);
  EXPECT_EQ(GameStore::segments_in(folder).size(), 2);
  EXPECT_EQ(GameStore(folder, notify).positions(), 3 * positions);
  for (const auto& segment : GameStore::segments_in(folder))
    EXPECT_EQ(segment.read().torn_bytes, 0);
}

TEST(GameStore, TellsACutSegmentFromOneThatACrashTore) {
  const Path folder = scratch_folder();
  const std::vector<StoredGame> games = some_games(1);
  const Notify notify = [](const std::string&) {};
  for (int life = 0; life < 2; ++life) {
    GameStore store(folder, notify);
    for (int frame = 0; frame < 2; ++frame) store.append(games);
  }
  for (const auto& segment : GameStore::segments_in(folder)) {
    resize_file(segment.path, file_size(segment.path) - 1);
  }
  const auto reading = [&](int segment, int64_t least_games) {
    return refusal([&] { GameStore::segments_in(folder, least_games).at(segment).read(); });
  };
  EXPECT_THAT(reading(0, 0), AllOf(HasSubstr("0.games"), HasSubstr("cut short")));
  EXPECT_EQ(reading(1, 3 + kGamesPerFrame), "(accepted)");
  EXPECT_THAT(reading(1, 4 + kGamesPerFrame), HasSubstr("cut short"));
}

}  // namespace
}  // namespace ninuki::testing
