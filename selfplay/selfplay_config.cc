#include "selfplay/selfplay_config.h"

#include <algorithm>

#include "base/fields.h"

namespace ninuki {

void SelfPlayConfig::declare(Fields& fields) {
  fields.add("first_visits", first_visits, 2, 100'000,
             "Playouts a move at the start, when many quick games teach most.");
  fields.add("visits", visits, 2, 100'000, "Playouts a move once the ramp is over.");
  fields.add("ramp_positions", ramp_positions, 1, 1'000'000'000'000,
             "Positions over which the playouts rise from first_visits to visits.");
  fields.add("young_positions", young_positions, 0, 1'000'000'000'000,
             "Until then all moves are noisy, no game forks, and the learner's two weights are 1.");
  fields.add("sampled_moves", sampled_moves, 2, 64,
             "Moves that the Gumbel root compares; never more than a third of the playouts.");
  fields.add("value_scale", value_scale, 0.01, 10.0,
             "How far searched values outweigh the priors, in choosing moves and in targets.");
  fields.add("noisy_stones", noisy_stones, 0, kMaxMoves,
             "Noise helps to choose the moves until so many are played; then the best is played.");
  fields.add("opening_stones", opening_stones, 1, 20,
             "The most random stones that a game starts with.");
  fields.add("empty_board_share", empty_board_share, 0.0, 1.0,
             "Share of games that start from the empty board.");
  fields.add("uneven_share", uneven_share, 0.0, 1.0,
             "Share that start anywhere, edges too, even or not. The rest start balanced.");
  fields.add("fork_share", fork_share, 0.0, 0.9,
             "Share of games that branch off the last one, before any of the shares above.");
  // Kept absolute, so that the run resumes from any folder.
  const auto set_openings = [this](std::string_view path) {
    openings = path.empty() ? "" : absolute(Path(path)).lexically_normal().string();
  };
  fields.add({.key = "openings",
              .help = "A file of openings, such as `book export --to openings` writes.",
              .set = set_openings,
              .get = [this] { return openings; }});
  fields.add("openings_share", openings_share, 0.0, 1.0,
             "Share of games that start from that file, if there is one.");
}

GumbelRoot::Config SelfPlayConfig::root_after(int64_t positions, double visit_factor) const {
  const int64_t ramp = std::clamp<int64_t>(positions, 0, ramp_positions);
  const auto usual =
      static_cast<int>(first_visits + (visits - first_visits) * ramp / ramp_positions);
  const int now = std::max(
      usual, static_cast<int>(std::min<double>(usual * visit_factor, kMostDeepenedVisits)));
  return {.visits = now,
          .sampled_moves = std::clamp(now / 3, 2, sampled_moves),
          .value_scale = value_scale};
}

}  // namespace ninuki
