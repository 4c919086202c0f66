#include "core/notation.h"
#include "records/record.h"
#include "tests/support/games.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

Record only_record(const std::string& text) {
  const std::vector<Record> records = parse_records(text, "f");
  EXPECT_EQ(records.size(), 1) << text;
  return records.at(0);
}

// Plays on from `game`, with remarks, and with variations down to `depth`.
void fill_line(Variation& line, Game game, int depth, Random& random) {
  line.plies_before = game.moves().size();
  for (int left = random.between(1, 30); left > 0 && !game.board().is_over(); --left) {
    if (depth > 0 && !line.moves.empty() && random.chance(0.15)) {
      fill_line(line.variations.emplace_back(), game, depth - 1, random);
    }
    line.moves.push_back(lively_move(game.board(), random));
    game.play(line.moves.back());
    if (random.chance(0.1)) {
      line.remarks[game.moves().size()] = {"a ] \\ (;B[aa])\né", Judgement(random.below(5))};
    }
  }
}

Record random_record(Random& random) {
  const Rules rules = random_rules(random, kMaxSize);
  const std::vector<Board> boards = lively_positions(rules, 1, random);
  const Game start(rules, random.chance(0.5) ? Position() : boards[boards.size() / 2].position());
  Record record = Record::of(start);
  fill_line(record, start, 2, random);
  record.players = {{{R"(A "quoted" ]name\)", 1850}, {"b", std::nullopt}}};
  record.date = "2006-05-30";
  record.tags = {{"Site", "here"}, {"Rated", "Y: yes"}};
  record.result = Result::kDraw;
  return record;
}

TEST(Records, SgfAndPgnGiveBackWhatWasWritten) {
  using enum RecordFormat;
  Random random(8);
  for (int round = 0; round < 60; ++round) {
    const Record record = random_record(random);
    for (const RecordFormat format : {kSgf, kGoSgf, kPgn}) {
      const std::string text = write_record(record, format);
      const Record read = only_record(text);
      ASSERT_EQ(read.error, "") << text;
      EXPECT_EQ(std::tie(read.moves, read.rules, read.start, read.result),
                std::tie(record.moves, record.rules, record.start, record.result));
      EXPECT_EQ(std::tie(read.players, read.date, read.tags),
                std::tie(record.players, record.date, record.tags));
      if (format == kPgn) continue;
      EXPECT_TRUE(static_cast<const Variation&>(read) == record) << text;
    }
  }
}

TEST(Records, SgfCountsRowsFromTheTop) {
  const Record record =
      only_record("My games\n\n(;GM[4]SZ[9]AB[aa:ab]AW[ii];W[ba](;B[ca])(;B[da]))");
  EXPECT_EQ(position_text(record.start, 9), "x8/x8/9/9/9/9/9/9/8o w 0 0");
  EXPECT_EQ(to_string(record.moves), "B9 C9");
  EXPECT_EQ(to_string(record.variations.at(0).moves), "D9");
}

TEST(Records, GoViewersAreToldToTakeCapturedStonesOff) {
  const Record record = only_record("K10 L10 A1 M10 N10");
  EXPECT_THAT(write_record(record, RecordFormat::kGoSgf),
              AllOf(HasSubstr("GM[1]"), HasSubstr(";B[mj];AE[kj][lj]")));
  EXPECT_THAT(write_record(record, RecordFormat::kSgf),
              AllOf(HasSubstr("GM[4]"), HasSubstr(";B[mj])")));
}

TEST(Records, RelativeNotationCountsFromTheCentre) {
  const Record record = only_record("1. 0, r1d1 2. L3U2* U4");
  EXPECT_EQ(to_string(record.moves), "K10 L9 G12 K14");
  EXPECT_EQ(write_record(record, RecordFormat::kRelative), "0 R1D1 L3U2 U4\n");
}

TEST(Records, BadSgfIsNamedByLineAndTheNextGameIsRead) {
  std::string deep = "(;GM[4]";
  for (int level = 0; level < 600; ++level) deep += "(;";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"(;GM[3])", "f:1: GM is '3'"},
           {"(;RU[Keryo-Pente])", "f:1: a variant that we do not play"},
           {"(;SZ[20])", "f:1: SZ is '20'"},
           {"(;B[jj]\n;B[aa])", "f:2: move 2 is black's, out of turn"},
           {"(;B[jj]\n;W[])", "f:2: move 2 is a pass"},
           {"(;B[jj]\n\n;W[zz])", "f:3: 'zz' is no point"},
           {"(;B[jj];AB[aa])", "f:1: stones are set up in mid-game"},
           {"(;B[jj](;W[aa])(;W[jj]))", "f:1: in a variation"},
           {deep + std::string(601, ')'), "500"}}) {
    const std::vector<Record> records = parse_records(text + "\n(;GM[4];B[jj];W[kk])", "f");
    ASSERT_EQ(records.size(), 2) << text;
    EXPECT_THAT(refusal([&] { records[0].replay(); }), HasSubstr(cause));
    EXPECT_EQ(to_string(records[1].replay().moves()), "K10 L9");
  }
}

}  // namespace
}  // namespace ninuki::testing
