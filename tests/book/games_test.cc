#include "analysis/book/flat_book.h"
#include "analysis/book/game_index.h"
#include "analysis/book/notes.h"
#include "analysis/book/page.h"
#include "analysis/review/review.h"
#include "tests/book/books.h"

namespace ninuki::testing {
namespace {

Record played(std::string_view moves, Result result, RecordedPlayer black, RecordedPlayer white) {
  Record record = Record::of(game_of(moves));
  record.result = result;
  record.players = {std::move(black), std::move(white)};
  return record;
}

TEST(BookGames, MirroredGamesCountTogetherAndFiltersPickASide) {
  Book book = empty_book();
  const Record first = played("K10 L9", Result::kWhite, {"a'; DROP", 1500}, {"b", 1900});
  GameImport import(book);
  import.add(first);
  import.add(first);
  import.add(played("K10 J11", Result::kBlack, {"B", 1900}, {"c", 1400}));
  import.add(played("K10 J9", Result::kDraw, {"c"}, {"d"}));
  import.flush();
  EXPECT_EQ(import.added(), 3);
  EXPECT_EQ(import.known(), 1);

  const auto tally = [&](const GameFilter& filter) {
    const MoveTally found =
        book.tallies_at(game_of("K10").board(), filter)[parse_point("L11").index()];
    return std::array{found.wins, found.draws, found.losses};
  };
  EXPECT_THAT(tally({}), ElementsAre(1, 1, 1));
  EXPECT_THAT(tally({.player = "b"}), ElementsAre(1, 0, 0));
  EXPECT_THAT(tally({.player = "b", .color = Color::kBlack}), ElementsAre(0, 0, 1));
  EXPECT_THAT(tally({.player = "A'; drop"}), ElementsAre(0, 0, 0)) << "never moved second";
  EXPECT_THAT(tally({.player = "A'; drop", .color = Color::kBlack}), ElementsAre(1, 0, 0));
  EXPECT_EQ(count_games(book, {.player = "b"}), 2);
  EXPECT_EQ(refusal([&] { check_player(book, {.player = "D"}); }), "(accepted)");
  EXPECT_THAT(refusal([&] { check_player(book, {.player = "a'; DROPS"}); }),
              HasSubstr("nearest names are 'a'; DROP'"));
  EXPECT_THAT(tally({.least_rating = 1800}), ElementsAre(1, 0, 0));
  EXPECT_THAT(tally({.most_rating = 1800}), ElementsAre(0, 0, 1));
}

TEST(BookGames, AGameLeavesTheBookAndTheRepertoire) {
  Book book = empty_book();
  grow(book, small_plan(game_of("K10 L9 M12"), 4));
  edit_note(book, game_of("K10 L9 M12"), [](Note& note) { note.mark = Note::Choice::kPlay; });

  const Departures mirrored = find_departures(book, game_of("K10 J9 H12 A1"));
  EXPECT_EQ(mirrored.from_book, 4);
  EXPECT_EQ(mirrored.from_repertoire, std::nullopt);
  const Departures strayed = find_departures(book, game_of("K10 L9 A1"));
  EXPECT_EQ(strayed.from_book, 3);
  EXPECT_EQ(strayed.from_repertoire, 3);
  EXPECT_EQ(to_string(strayed.repertoire_moves), "M12");
}

TEST(FlatBook, AFileOfVersion1OpensAndADamagedOneDoesNot) {
  const std::string bytes = read_file("tests/data/formats/1/book.flat");
  FlatBook book(bytes);
  EXPECT_EQ(book.totals().positions, 8);
  EXPECT_EQ(to_string(read_page(book, game_of("K10 T19 M10").board()).moves.at(0).move), "L10");
  EXPECT_EQ(book.notes_at(game_of("K10 T18 A1 B7 S3 C16").board()).begin()->second.text, "far");
  for (const std::string& copy : damaged_copies(bytes, 50)) {
    EXPECT_NE(refusal([&] { const FlatBook damaged(copy); }), "(accepted)");
  }
}

TEST(BookPages, MovesThatAreAllButLostGoByHowLongTheyResistAndGuessesAfterThem) {
  FlatBook::Contents contents;
  const Board board = game_of("K10").board();
  Entry root{.position = board.position(), .visits = 1000};
  const auto add = [&](const char* name, float value, std::optional<int> length) {
    BookMove move{{.move = parse_point(name), .visits = length ? 1000 : 2, .value = value}};
    if (length) {
      move.standing = BookMove::Standing::kFollowed;
      const Position after = game_of(std::string("K10 ") + name).board().position();
      const auto [key, symmetry] = canonical_form(after, kMaxSize);
      contents.entries[key] = {
          .position = symmetry(after), .moves = {{{parse_point("J3")}}}, .length = *length};
    }
    root.moves.push_back(move);
  };
  add("L10", -0.5F, 9);
  add("M11", -0.6F, std::nullopt);
  add("O13", -0.91F, 0);
  add("T19", -0.95F, 15);
  add("P10", -0.97F, 25);
  contents.entries[canonical_hash(board)] = root;
  FlatBook book(contents.encode());
  std::vector<Point> order;
  for (const PageMove& move : read_page(book, board).moves) order.push_back(move.move);
  EXPECT_EQ(to_string(order), "L10 O13 P10 T19 M11");
}

TEST(Review, NamesTheMoveThatThrewAWinAway) {
  // Black has an open four to make at move 7, plays elsewhere, and loses to White's.
  const Game game = game_of("K10 D4 L10 D5 M10 D6 T19 D7 D8 D3");
  Engine engine(*shipped_network(), {});
  const Review review =
      review_game(engine, game, Result::kWhite, {.visits = 200}, [](size_t) {}).value_or(Review());
  EXPECT_EQ(review.losing_move, 6);
  const ReviewedMove& blunder = review.moves.at(6);
  EXPECT_EQ(blunder.judgement, Judgement::kBlunder);
  EXPECT_TRUE(blunder.before.proof.is_win());
  EXPECT_TRUE(blunder.played.proof.is_loss());
  EXPECT_EQ(review.moves.at(7).judgement, Judgement::kNone);

  Record record = Record::of(game);
  annotate(record, review);
  const Record read = parse_records_strictly(write_record(record, RecordFormat::kSgf), "f").at(0);
  EXPECT_THAT(read.remarks.at(7).comment, HasSubstr("The game was lost here."));
  EXPECT_EQ(read.variations.back().plies_before, 6);
  EXPECT_EQ(read.variations.back().moves.at(0), blunder.before.moves[0].move);
}

}  // namespace
}  // namespace ninuki::testing
