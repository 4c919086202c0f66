#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "analysis/book/book.h"
#include "base/random.h"
#include "core/game.h"
#include "nn/evaluator.h"

// Do a book's values come true? Games played out from its positions say.
namespace ninuki {

// Positions of one kind, and how games from them went for the side to move.
struct Trial {
  std::string name;
  std::vector<Entry> entries;  // One for each game to play.
  std::optional<Game> line;    // That leads to them, if they are all one position.
  std::vector<int> results;    // 1, 0 or -1, in the order that they finished.
  std::vector<Game> games;     // Likewise.
  int repeats = 0;  // Games that were decided before they had left another, and do not count.

  // Win rates, from 0 to 1.
  double predicted() const;
  double actual() const;
  // Wilson's 95% interval of the actual one.
  std::pair<double, double> interval() const;
};

// Unproved entries drawn at random, an equal number for each tenth of the win rate that has enough.
std::vector<Trial> spread_trials(Book& book, int games, Random& random);

struct TrialPlan {
  Rules rules;
  std::shared_ptr<const Network> network;
  double effort = 10;  // Times an entry's own visits, for each move.
  int threads = 1;
  uint64_t seed = 1;
  std::stop_token stop;
};

// Plays every game to its end. The engine would repeat itself, so while a game is where another of
// its trial has been, it picks among the moves that are nearly as good as the best, and prefers one
// that leads somewhere new. `on_game` hears how many are done, from any thread.
void play_trials(std::vector<Trial>& trials, const TrialPlan& plan,
                 const std::function<void(size_t)>& on_game);

}  // namespace ninuki
