#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "analysis/book/book.h"
#include "base/random.h"
#include "nn/evaluator.h"

// Do a book's values come true? Games played out from its positions say.
namespace ninuki {

// Positions of one kind, and how games from them went for the side to move.
struct Trial {
  std::string name;
  std::vector<Entry> entries;  // One for each game to play.
  std::vector<int> results;    // 1, 0 or -1, in the order that they finished.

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

// Plays every game to its end, or to a proof. Each starts from a random image and has its visits
// varied by up to a quarter, so that games from one position differ. `on_game` hears how many are
// done, from any thread.
void play_trials(std::vector<Trial>& trials, const TrialPlan& plan,
                 const std::function<void(size_t)>& on_game);

}  // namespace ninuki
