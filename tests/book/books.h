#pragma once

#include "analysis/book/builder.h"
#include "core/notation.h"
#include "models/shipped.h"
#include "nn/network.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {

inline std::shared_ptr<const Network> shipped_network() {
  return make_network(nearest_shipped_model({}));
}

inline Game game_of(std::string_view moves) {
  Game game;
  game.play(parse_moves(moves));
  return game;
}

inline Book empty_book(const Rules& rules = {}) {
  const Path path = scratch_folder() / "test.book";
  Book::create(path, rules);
  return Book(path);
}

inline BuildPlan small_plan(const Game& line, int64_t positions) {
  return {.lines = {line},
          .network = shipped_network(),
          .model = 1,
          .visits = 24,
          .total_positions = positions};
}

inline BuildProgress grow(Book& book, const BuildPlan& plan) {
  return build_book(book, plan, [](const BuildProgress&) {});
}

}  // namespace ninuki::testing
