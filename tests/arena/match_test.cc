#include "arena/match/match.h"

#include <set>

#include "analysis/review/record_score.h"
#include "arena/players/classic.h"
#include "arena/rating/rating_pool.h"
#include "base/checksum.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr Rules kSmall = {.size = 9};

Entrant untrained() {
  return Entrant::from_model("untrained",
                             Model::random(kSmall, {.channels = 32, .blocks = 1, .hidden = 8}, 1));
}

MatchPlan plan_of(const Entrant& a, const Entrant& b, int64_t pairs) {
  const PlayerSettings settings{.visits = 16, .hang_seconds = 0.5};
  return {.rules = kSmall,
          .entrants = {a, b},
          .settings = {settings, settings},
          .openings = OpeningSource::generated(kSmall, untrained().model, 1),
          .pairs = pairs};
}

MatchStanding play(const MatchPlan& plan, const Path& folder, int stop_after_pairs = -1) {
  Match match(plan, MatchFolder(folder));
  std::stop_source stop;
  match.play(2, stop.get_token(), [&](const MatchGames&) {
    if (--stop_after_pairs == 0) stop.request_stop();
  });
  return match.standing();
}

// If this fails, every rating ever published has lost its zero. Undo the change to `classic`.
TEST(Classic, NeverChanges) {
  uint64_t signature = 0;
  for (const auto& [rules, opening] : {std::pair("ninuki", "K10 L10 G9 H9 J9 L11"),
                                       {"ninuki", ""},
                                       {"ninuki", "K10 J9 N7 L7"},
                                       {"pente", "K10 L9"},
                                       {"boat-pente", "K10 K12 N8"},
                                       {"ninuki,size=9,pairs_to_win=2", "E5 A1"}}) {
    for (Board board = board_of(opening, rules); !board.is_over();) {
      const ClassicChoice choice = classic_choice(board);
      signature = checksum(to_string(choice.move) + std::to_string(choice.score), signature);
      board.play(choice.move);
    }
  }
  EXPECT_EQ(to_hex(signature), "a86cd9ce653c1f86");
}

TEST(Match, APlayerAgainstItselfTiesOnAHundredDistinctOpenings) {
  const Path folder = scratch_folder();
  const MatchStanding standing = play(plan_of(untrained(), untrained(), 100), folder);
  EXPECT_THAT(standing.score.pentanomial, ElementsAre(0, 0, 100, 0, 0));
  std::set<uint64_t> openings;
  for (auto [number, game] : MatchFolder(folder).games()) {
    game.moves.resize(game.opening_moves);
    openings.insert(canonical_hash(board_after(kSmall, game.moves)));
  }
  EXPECT_EQ(openings.size(), 100);
}

TEST(Match, ResumesToTheSameGamesAndScore) {
  const auto plan = [] { return plan_of(untrained(), Entrant::classic(), 12); };
  const Path whole = scratch_folder();
  const Path broken = scratch_folder();
  const MatchStanding expected = play(plan(), whole);
  EXPECT_FALSE(play(plan(), broken, 4).is_finished);
  // A crash tears the second game of the last pair.
  const Path games = MatchFolder(broken).games_path();
  resize_file(games, file_size(games) - 30);
  const MatchStanding resumed = play(plan(), broken);
  EXPECT_TRUE(resumed.is_finished);
  EXPECT_EQ(resumed.score.pentanomial, expected.score.pentanomial);
  const MatchGames saved = MatchFolder(broken).games();
  EXPECT_EQ(saved.size(), 24);
  for (const auto& [number, game] : MatchFolder(whole).games())
    EXPECT_EQ(saved.at(number).moves, game.moves);
}

TEST(Match, RefusesAFolderWithAnotherMatch) {
  const Path folder = scratch_folder();
  MatchPlan plan = plan_of(Entrant::random(1), Entrant::classic(), 1);
  play(plan, folder);
  plan.settings[1].visits = 17;
  EXPECT_THAT(refusal([&] { play(plan, folder); }), HasSubstr("--b visits=16"));
}

TEST(Match, SprtEndsALopsidedMatchEarly) {
  MatchPlan plan = plan_of(Entrant::random(1), Entrant::classic(), 1000);
  plan.sprt = Sprt{0, 50};
  const MatchStanding standing = play(plan, scratch_folder());
  EXPECT_EQ(standing.verdict, Sprt::Verdict::kH0);
  EXPECT_LT(standing.score.total.games(), 200);
  EXPECT_EQ(standing.score.total.wins, 0);
}

// Answers `=` to everything, and runs `on_genmove` when asked to move.
Entrant scripted_engine(const std::string& on_genmove) {
  return Entrant::outside_engine("while read -r word rest; do case $word in genmove) " +
                                 on_genmove +
                                 R"(;; quit) exit;; *) printf '=\r\n\r\n';; esac; done)");
}

TEST(Match, AFaultyEngineLosesEachGameWithTheReasonOnRecord) {
  for (const auto& [on_genmove, reason] : {std::pair("sleep 60", "hung"),
                                           {"exit 3", "died"},
                                           {"echo hello", "junk"},
                                           {"printf '= Z99\\n\\n'", "junk"},
                                           {"yes | tr -d '\\n'", "junk"},
                                           {"echo =; yes", "junk"},
                                           {"printf '= T19\\n\\n'", "illegal"},
                                           {"printf '= pass\\n\\n'", "illegal"},
                                           {"printf '? no\\n\\n'", "refused"},
                                           {"printf '= RESIGN\\n\\n'", "resigned"}}) {
    const Path folder = scratch_folder();
    const MatchStanding standing =
        play(plan_of(scripted_engine(on_genmove), Entrant::random(1), 2), folder);
    EXPECT_EQ(standing.score.total.losses, 4) << on_genmove;
    for (const auto& [number, game] : MatchFolder(folder).games())
      EXPECT_EQ(game.reason, reason) << on_genmove;
  }
}

TEST(Match, AnEngineIsToldTheBoardAndItsTimeAndCanLoseOnIt) {
  const Path folder = scratch_folder();
  const Entrant engine = scripted_engine("sleep 0.2; printf '= A1\\n\\n'");
  const std::string transcript = folder / "transcript";
  MatchPlan plan =
      plan_of(Entrant::outside_engine("tee -a " + transcript + " | " + engine.id.substr(4)),
              Entrant::random(1), 1);
  plan.settings[0] = {.clock = {.remaining = 0.1}};
  EXPECT_EQ(play(plan, folder).score.by_reason.at("time").losses, 2);
  EXPECT_THAT(read_file(transcript),
              AllOf(HasSubstr("boardsize 9\nclear_board\nninuki-rules ninuki,size=9\n"),
                    HasSubstr("play b E5\n"), HasSubstr("time_left w 0 0\ngenmove w\n")));
}

TEST(Match, AnEngineCanBeLeftToKeepItsOwnTime) {
  const auto transcript_of = [](const PlayerSettings& settings) {
    const Path folder = scratch_folder();
    const std::string transcript = folder / "transcript";
    const std::string engine = scripted_engine("printf '= resign\\n\\n'").id.substr(4);
    MatchPlan plan = plan_of(Entrant::outside_engine("tee -a " + transcript + " | " + engine),
                             Entrant::random(1), 1);
    plan.settings[0] = settings;
    play(plan, folder);
    return read_file(transcript);
  };
  EXPECT_THAT(transcript_of({.seconds = 0.2}),
              AllOf(HasSubstr("time_settings 0 1 1\n"), HasSubstr("time_left w 1 1\n")));
  const PlayerSettings untold{.seconds = 0.2, .sends_time = false};
  EXPECT_THAT(transcript_of(untold), AllOf(HasSubstr("genmove"), Not(HasSubstr("time_"))));
  EXPECT_FALSE(PlayerSettings::from_stored(untold.to_string()).sends_time);
}

TEST(PlayerSettings, APlayersOwnLimitReplacesTheSharedOne) {
  const std::vector<Setting> shared = {{"seconds", "2", "--seconds"}};
  EXPECT_EQ(PlayerSettings::from(shared, {{"visits", "1", "--a"}}, {}).limits_text(), "visits=1");
  EXPECT_EQ(PlayerSettings::from(shared, {{"threads", "2", "--a"}}, {}).limits_text(), "seconds=2");
  EXPECT_THAT(refusal([&] { PlayerSettings::from(shared, {{"clock", "2+", "--a"}}, {}); }),
              HasSubstr("--a: clock"));
}

TEST(PlayerSettings, ResultsStoredBeforeAKeyExistedKeepTheWayTheyWerePlayed) {
  const PlayerSettings then{
      .visits = 8,
      .engine = {.search = {.width = 12, .scales_by_spread = false, .transpositions = false},
                 .root_temperature = 1,
                 .choice_weight = 0}};
  EXPECT_EQ(PlayerSettings::brought_up_to_date("visits=8 width=12"), then.to_string());
  const std::string today = PlayerSettings{.visits = 8}.to_string();
  EXPECT_EQ(PlayerSettings::brought_up_to_date(today), today);
}

TEST(RatingPool, NeverPoolsGamesUnderOtherLimits) {
  RatingPool pool(kSmall, {.visits = 8});
  const int player = pool.enter(Entrant::random(1));
  const RatingPool::Pairing pairing = pool.plan(1, make_opening_evaluator(nullptr), 1).at(0);
  const RatedGames games = pool.play(pairing, {}).value_or(RatedGames());
  EXPECT_TRUE(pool.add(games));
  EXPECT_EQ(pool.games_of(player), 8);
  EXPECT_LT(pool.fit().rating(player).elo, -300);
  EXPECT_FALSE(RatingPool(kSmall, {.visits = 9}).add(games));
  EXPECT_FALSE(RatingPool({.size = 11}, {.visits = 8}).add(games));
}

TEST(RecordScore, CountsRanksWithMirrorImagesAsOneMove) {
  // The flat network prefers low points. J9 is an image of A1, B1 is then second, and H1 seventh.
  RecordScore score;
  score.add_game(Board(kSmall), parse_moves("E5 J9 B1 H1"), Result::kWhite,
                 *FlatNetwork().make_evaluator());
  EXPECT_EQ(score.positions, 3);
  EXPECT_EQ(score.first_choices, 1);
  EXPECT_EQ(score.among_five, 2);
  EXPECT_NEAR(score.value_loss_sum, 3 * std::log(2), 1e-9);
}

}  // namespace
}  // namespace ninuki::testing
