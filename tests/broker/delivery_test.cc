#include "selfplay/broker/address.h"
#include "selfplay/broker/intake.h"
#include "selfplay/broker/outbox.h"
#include "selfplay/game_store.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

constexpr const char* kWorker = "00000000000000aa";

std::vector<StoredGame> stored_games() {
  return GameStore::segments_in("tests/data/formats/1/run/games").at(0).read().games;
}

Reply entry_of(const GameBatch& batch) {
  Reply fields;
  for (const std::string& word : batch.to_fields()) fields.items.push_back({.text = word});
  return fields;
}

TEST(BrokerAddress, ReadsTheUsualFormsAndNeverRepeatsAPassword) {
  for (const auto& [url, shown] : {std::pair("box", "valkey://box:6379"),
                                   {" Redis://Box.lan:7000/2 ", "valkey://box.lan:7000/2"},
                                   {"valkey://[::1]:7000/", "valkey://[::1]:7000"}}) {
    EXPECT_EQ(BrokerAddress::parse(url).to_string(), shown);
  }
  for (const char* url : {"redis://:sesame@box", "redis://box?password=sesame", "rediss://sesame",
                          "http://sesame", "sesame:0", "sesame:70000", ""}) {
    const std::string message = refusal([&] { BrokerAddress::parse(url); });
    EXPECT_NE(message, "(accepted)") << url;
    EXPECT_EQ(message.find("sesame"), std::string::npos);
  }
}

TEST(Recipe, ReachesAWorkerWithItsOpenings) {
  const std::vector<Opening> openings = {{Point(4, 4), Point(5, 5)}, {Point(4, 4)}};
  SelfPlayRecipe sent;
  sent.rules = Rules::parse("pente,size=9");
  sent.search.width = 7;
  sent.selfplay.visits = 99;
  sent.openings = std::make_shared<std::vector<Opening>>(openings);
  const SelfPlayRecipe received = decode_recipe(encode_recipe(sent));
  EXPECT_EQ(received.rules, sent.rules);
  EXPECT_EQ(received.search.width, 7);
  EXPECT_EQ(received.selfplay.visits, 99);
  EXPECT_EQ(*received.openings, openings);
}

// Finishes a few more games, numbered in order, and sends what it has. Some batches go twice, and
// some are lost.
void work_unreliably(Outbox& outbox, StoredGame game, int64_t most, std::vector<GameBatch>& stream,
                     Random& random) {
  for (int i = random.below(4); i > 0 && outbox.games() < most; --i) {
    game.id = outbox.games();
    outbox.add(game, 0);
    if (random.chance(0.5)) outbox.seal(0);
  }
  outbox.seal(0);
  if (random.chance(0.3)) outbox.send_all_again();
  for (const GameBatch& batch : outbox.take_unsent()) {
    if (random.chance(0.85)) stream.push_back(batch);
  }
}

// Receipts are lost too, and the learner dies at any point of storing.
TEST(Delivery, EveryGameIsStoredOnceAndInOrderWhateverFails) {
  constexpr int64_t kGames = 400;
  const StoredGame played = stored_games()[0];
  Random random(1);
  const Path folder = scratch_folder();
  Ledger ledger(folder / "ledger", 0);
  Intake intake(played.rules, folder / "rejected", [](const std::string&) {});
  Outbox outbox(kWorker);
  std::vector<GameBatch> stream;
  std::vector<uint64_t> stored;
  for (int round = 0; outbox.confirmed() < kGames; ++round) {
    ASSERT_LT(round, 5000);
    work_unreliably(outbox, played, kGames, stream, random);
    Delivery delivery;
    for (const GameBatch& batch : stream) intake.sort(entry_of(batch), ledger, delivery);
    ledger.enter(delivery.entries, std::ssize(stored));
    const bool dies = random.chance(0.3);
    if (dies) delivery.frames.resize(random.below(delivery.frames.size() + 1));
    for (const StoredGame& game : decode_frames(delivery.frames).games) stored.push_back(game.id);
    if (dies) {
      ledger = Ledger(folder / "ledger", std::ssize(stored));
      continue;
    }
    if (random.chance(0.7)) outbox.confirm(delivery.receipts[kWorker]);
    if (random.chance(0.7)) stream.clear();
    ASSERT_LE(outbox.confirmed(), std::ssize(stored));
  }
  ASSERT_EQ(stored.size(), kGames);
  for (size_t i = 0; i < stored.size(); ++i) ASSERT_EQ(stored[i], i);
}

TEST(Ledger, GamesStoredAfterACrashAreNotTakenForTheLostOnes) {
  const Path path = scratch_folder() / "ledger";
  Ledger(path, 10).enter({{.worker = kWorker, .next = 1, .games = 5}}, 10);
  EXPECT_EQ(Ledger(path, 10).next_from(kWorker), 0);
  EXPECT_EQ(Ledger(path, 20).next_from(kWorker), 0);
}

TEST(Ledger, TheFirstVersionOpens) {
  const Path path = scratch_folder() / "ledger";
  copy_file(Path("tests/data/formats/1/workers.json"), path);
  const Ledger ledger(path, 12);
  EXPECT_EQ(ledger.name(), "0123456789abcdef");
  EXPECT_EQ(ledger.next_from(kWorker), 4);
}

TEST(Intake, SetsBadBatchesAsideAndRefusesWorkersThatCannotFit) {
  const std::vector<StoredGame> good = {stored_games()[0]};
  std::vector<StoredGame> illegal = good;
  illegal[0].moves.back() = illegal[0].moves[illegal[0].moves.size() - 2];
  const Path folder = scratch_folder();
  const Ledger ledger(folder / "ledger", 0);
  std::string notices;
  Intake intake(good[0].rules, folder / "rejected", [&](const std::string& it) { notices += it; });
  Delivery delivery;
  int64_t number = 0;
  const std::string frame = encode_frame(good);
  for (const std::string& bytes :
       {encode_frame(illegal), frame.substr(0, 60), frame + frame, std::string("junk"), frame}) {
    intake.sort(entry_of({.worker = kWorker, .number = number++, .frame = bytes}), ledger,
                delivery);
  }
  intake.sort({}, ledger, delivery);
  EXPECT_EQ(delivery.frames, frame);
  EXPECT_EQ(delivery.receipts.at(kWorker), 5);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "rejected"), {}), 5);
  EXPECT_THAT(notices, HasSubstr("worker 00000000000000aa is set aside"));
  EXPECT_TRUE(delivery.refusals.empty());

  intake.sort(entry_of({.version = 2, .worker = kWorker}), ledger, delivery);
  EXPECT_THAT(delivery.refusals[kWorker], HasSubstr("speaks version 2"));
  Intake(Rules::parse("pente"), folder / "rejected", [](const std::string&) {
  }).sort(entry_of({.worker = kWorker, .number = number, .frame = frame}), ledger, delivery);
  EXPECT_THAT(delivery.refusals[kWorker], HasSubstr("the run is of pente"));
  EXPECT_EQ(delivery.games.size(), 1);
}

TEST(Outbox, FillsUpUntilTheLearnerConfirms) {
  const StoredGame game = stored_games()[0];
  Outbox outbox(kWorker);
  while (!outbox.is_full()) outbox.add(game, 0);
  EXPECT_EQ(outbox.games(), Outbox::kMostBatches * kGamesPerFrame);
  EXPECT_EQ(outbox.take_unsent().size(), Outbox::kMostBatches);
  EXPECT_TRUE(outbox.is_full());
  outbox.confirm(1);
  EXPECT_FALSE(outbox.is_full());
}

}  // namespace
}  // namespace ninuki::testing
