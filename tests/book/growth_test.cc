#include <algorithm>

#include "analysis/book/graph.h"
#include "analysis/book/page.h"
#include "core/transitions.h"
#include "tests/book/books.h"
#include "tests/support/games.h"

namespace ninuki::testing {
namespace {

std::vector<Entry> entries_of(Book& book) {
  std::vector<Entry> entries;
  book.for_each_entry([&](const Entry& entry) { entries.push_back(entry); });
  return entries;
}

// Tries every legal move of every entry, and returns how many lead to another entry.
size_t expect_minimax(Book& book) {
  size_t links = 0;
  for (const Entry& entry : entries_of(book)) {
    Board board(book.rules(), entry.position);
    for (const Point move : SymmetricMoves(board).representatives(board.legal_moves())) {
      const TrialMove trial(board, move);
      const std::optional<Entry> child = book.find(canonical_hash(board));
      const auto listed = std::ranges::find(entry.moves, move, &BookMove::move);
      const bool is_followed = listed != entry.moves.end() && listed->is_followed();
      EXPECT_EQ(is_followed, child.has_value()) << diagram(board);
      if (!child || !is_followed) continue;
      ++links;
      EXPECT_GE(entry.value(), listed->value);
      if (!listed->proof.is_known()) {
        EXPECT_EQ(listed->value, -child->value());
      }
      if (child->proof().is_known()) {
        EXPECT_EQ(listed->proof, child->proof().for_previous_mover());
      }
    }
  }
  return links;
}

TEST(Book, UnplayingFindsEveryMoveCapturesIncluded) {
  Random random(3);
  int captures = 0;
  for (Board board : lively_positions(Rules::parse("ninuki,size=9"), 20, random)) {
    const Position before = board.position();
    const Point move = lively_move(board, random);
    captures += static_cast<int>(board.play(move).captures != 0);
    EXPECT_EQ(successor(before, move, board.rules()), board.position());
    EXPECT_TRUE(std::ranges::any_of(
        predecessors(board.position(), board.rules()),
        [&](const Predecessor& one) { return one.position == before && one.move == move; }))
        << diagram(board);
  }
  EXPECT_GT(captures, 20);
}

TEST(Book, EveryEntryHoldsTheMinimaxOfAllThatFollowsIt) {
  Book book = empty_book();
  BuildPlan plan = small_plan(game_of("K10"), 500);
  plan.threads = 2;
  grow(book, plan);
  book.check();
  // More links than a tree has: there are transpositions.
  EXPECT_GE(expect_minimax(book), book.totals().positions);
}

TEST(Book, TwoOrdersOfACaptureShareOneEntry) {
  Book book = empty_book();
  BuildPlan plan = small_plan(game_of("K10 L10 C3 M10 N10"), 6);
  grow(book, plan);
  plan = small_plan(game_of("K10 M10 C3 L10"), 9);
  grow(book, plan);
  const BookPage page = read_page(book, game_of("K10 M10 C3 L10").board());
  const auto capture = std::ranges::find(page.moves, parse_point("N10"), &PageMove::move);
  ASSERT_NE(capture, page.moves.end());
  EXPECT_TRUE(capture->is_followed);
  expect_minimax(book);
}

TEST(Book, MirrorImagesOfALineGiveMirroredPages) {
  Book book = empty_book();
  const Game line = game_of("K10 L9 M12 H9");
  grow(book, small_plan(line, 60));
  const BookPage page = read_page(book, line.board());
  ASSERT_GT(page.moves.at(0).line.size(), 1);
  for (int number = 0; number < kSymmetries; ++number) {
    const Symmetry mirror(number, kMaxSize);
    const BookPage image = read_page(book, Board({}, mirror(line.board().position())));
    ASSERT_EQ(image.moves.size(), page.moves.size());
    for (size_t i = 0; i < page.moves.size(); ++i) {
      std::vector<Point> expected = page.moves[i].line;
      std::ranges::transform(expected, expected.begin(), mirror);
      EXPECT_EQ(image.moves[i].value, page.moves[i].value);
      EXPECT_EQ(to_string(image.moves[i].line), to_string(expected));
    }
  }
}

TEST(Book, ItsProofsAgreeWithExhaustiveSearch) {
  Random random(11);
  const auto network = std::make_shared<FlatNetwork>();
  for (int solved = 0; solved < 25;) {
    const std::optional<Board> start = endgame(random);
    if (!start) continue;
    ++solved;
    Book book = empty_book(start->rules());
    const BuildPlan plan{.lines = {Game(start->rules(), start->position())},
                         .network = network,
                         .visits = 3,
                         .total_positions = 5000};
    EXPECT_TRUE(grow(book, plan).is_exhausted);
    const std::optional<Entry> root = book.find(canonical_hash(*start));
    EXPECT_TRUE(root && root->proof().is_known());
    for (const Entry& entry : entries_of(book)) {
      Board board(book.rules(), entry.position);
      if (!entry.proof().is_known()) continue;
      EXPECT_EQ(entry.proof().value(), minimax(board)) << diagram(board);
    }
  }
}

TEST(Book, ARefreshRestsEveryEstimateOnTheNewModel) {
  Book book = empty_book();
  grow(book, small_plan(game_of("K10"), 80));
  const BuildPlan plan{.network = shipped_network(), .model = 2, .visits = 30, .refreshes = true};
  EXPECT_TRUE(grow(book, plan).is_exhausted);
  EXPECT_EQ(book.totals().positions, 80);
  for (const Entry& entry : entries_of(book)) {
    EXPECT_TRUE(entry.proof().is_known() || (entry.model == 2 && entry.visits == 30));
  }
  expect_minimax(book);
}

TEST(Book, ThereAre54DistinctRepliesToTheCentre) {
  EXPECT_EQ(with_every_move(game_of("K10")).size(), 54);
}

TEST(Book, DamageIsNeverReadAsOtherEntries) {
  const Path path = [] {
    Book book = empty_book();
    grow(book, small_plan(game_of("K10"), 150));
    return book.path();
  }();
  const auto contents = [](const Path& file) {
    Book book(file);
    book.check();
    std::string all;
    for (const Entry& entry : entries_of(book)) all += entry.encode();
    return all;
  };
  const std::string sound = contents(path);
  int refused = 0;
  for (const std::string& bytes : damaged_copies(read_file(path), 100)) {
    const Path copy = scratch_folder() / "copy.book";
    write_file_atomically(copy, bytes);
    // A flipped bit in unused space does no harm.
    const std::string error = refusal([&] { EXPECT_EQ(contents(copy), sound); });
    if (error == "(accepted)") continue;
    EXPECT_THAT(error, HasSubstr("copy.book"));
    ++refused;
  }
  EXPECT_GT(refused, 120);
}

}  // namespace
}  // namespace ninuki::testing
