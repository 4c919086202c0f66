#pragma once

#include <vector>

#include "analysis/book/game_index.h"
#include "analysis/book/page.h"

// What a book's games and values say of one player.
namespace ninuki {

// A line of the player's games. Figures are for the player.
struct Habit {
  Color color = Color::kBlack;
  Game line;
  MoveTally tally;
  std::optional<float> value;
  std::optional<AnalyzedMove> better;  // For a slip, in place of its last move.

  float loss() const { return better && value ? better->value - *value : 0; }
};

struct Preparation {
  std::vector<Habit> lines;  // The most played first, each as far as it stays a habit.
  std::vector<Habit> slips;  // Own moves that give up 0.12 of value or more, by games times loss.
  int64_t unjudged = 0;      // Habitual moves for which the book has no value.
};

// The filter must name a player. Without a colour, both are looked at in turn.
Preparation prepare_against(Book& book, const Game& start, const GameFilter& filter, size_t most);
// The games that reach the habit's last move.
std::vector<BookGame> games_behind(Book& book, const Habit& habit, GameFilter filter);

}  // namespace ninuki
