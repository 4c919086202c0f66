#include "analysis/book/preparation.h"

#include <unordered_set>

namespace ninuki {
namespace {

constexpr float kLeastSlip = 0.12F;
// A line is a habit while it has this share of the player's games with that colour.
constexpr int kHabitShare = 30;

class HabitFinder {
 public:
  HabitFinder(Book& book, GameFilter filter, Color color, Preparation& found)
      : book_(book), filter_(std::move(filter)), color_(color), found_(found) {
    filter_.color = color;
    const int64_t games = count_games(book, filter_);
    least_games_ = std::max(games < kHabitShare / 3 ? 1 : int64_t{2}, games / kHabitShare);
  }

  // Says whether a habit goes on from here.
  bool visit(Game& game) {
    const BookPage page = read_page(book_, game.board(), {.filter = filter_, .longest_line = 1});
    if (!seen_.insert(page.key).second) return true;
    bool goes_on = false;
    for (const PageMove& move : page.moves) {
      if (move.tally.games == 0) continue;
      game.play(move.move);
      Habit habit = habit_of(game, page, move);
      const bool is_habit = move.tally.games >= least_games_;
      goes_on |= is_habit;
      // Rare lines are followed as far as the book can judge them.
      const bool is_longer = (is_habit || move.is_followed) && visit(game);
      if (is_habit && !is_longer) found_.lines.push_back(habit);
      if (page.to_move == color_) {
        found_.unjudged += static_cast<int>(is_habit && !move.is_judged());
        habit.better = page.moves[0];
        if (habit.loss() >= kLeastSlip) found_.slips.push_back(std::move(habit));
      }
      game.undo();
    }
    return goes_on;
  }

 private:
  Habit habit_of(const Game& game, const BookPage& page, const PageMove& move) const {
    Habit habit{.color = color_, .line = game, .tally = move.tally};
    const bool is_own = page.to_move == color_;
    if (!is_own) std::swap(habit.tally.wins, habit.tally.losses);
    if (move.is_judged()) habit.value = is_own ? move.value : -move.value;
    return habit;
  }

  Book& book_;
  GameFilter filter_;
  Color color_;
  Preparation& found_;
  int64_t least_games_;
  std::unordered_set<uint64_t> seen_;
};

}  // namespace

Preparation prepare_against(Book& book, const Game& start, const GameFilter& filter, size_t most) {
  Preparation found;
  for (const Color color : kColors) {
    if (filter.color.value_or(color) != color) continue;
    Game game = start;
    book.database().read([&] { HabitFinder(book, filter, color, found).visit(game); });
  }
  std::ranges::stable_sort(found.lines, std::greater(),
                           [](const Habit& habit) { return habit.tally.games; });
  std::ranges::stable_sort(found.slips, std::greater(), [](const Habit& habit) {
    return static_cast<float>(habit.tally.games) * habit.loss();
  });
  for (std::vector<Habit>* habits : {&found.lines, &found.slips}) {
    habits->resize(std::min(habits->size(), most));
  }
  return found;
}

std::vector<BookGame> games_behind(Book& book, const Habit& habit, GameFilter filter) {
  Game before = habit.line;
  before.undo();
  filter.color = habit.color;
  return games_with(book, MoveKey::of(before.board(), habit.line.moves().back()),
                    before.board().to_move(), filter);
}

}  // namespace ninuki
