#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/book/book.h"
#include "core/game.h"
#include "nn/evaluator.h"

namespace ninuki {

inline constexpr int64_t kDefaultBookVisits = 1000;

struct BuildPlan {
  // The book gets every position along each, and then grows beyond their ends in turn, half by
  // its own values and half along its notes and games. No game may be over.
  std::vector<Game> lines;
  std::shared_ptr<const Network> network;
  uint64_t model = 0;
  int64_t visits = kDefaultBookVisits;  // For each search.
  int threads = 1;
  // In place of growing, searches again every entry that rests on another model or on fewer visits.
  bool refreshes = false;

  // It stops at the first of these. The totals are the book's, over its whole life.
  std::optional<double> seconds;
  std::optional<int64_t> total_positions;
  std::optional<double> total_cpu_seconds;
  std::stop_token stop;
};

struct BuildProgress {
  Book::Totals totals;
  int64_t searches = 0;  // Of this build.
  double share_done = 0;
  bool is_exhausted = false;  // All is proved, or refreshed.
};

// Saves every few seconds and at the end, and calls `on_save` each time. A book that is already
// being built is a user error. With one thread and a limit on positions it repeats exactly.
BuildProgress build_book(Book& book, const BuildPlan& plan,
                         const std::function<void(const BuildProgress&)>& on_save);

// The line with each distinct move after it that does not end the game.
std::vector<Game> with_every_move(const Game& line);

}  // namespace ninuki
