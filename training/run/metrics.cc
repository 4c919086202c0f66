#include "training/run/metrics.h"

#include "base/checksum.h"
#include "base/json.h"

namespace ninuki {
namespace {

constexpr int kVersion = 1;

}  // namespace

void GameStatistics::add(const StoredGame& game, const Losses& its_losses) {
  ++games;
  moves += std::ssize(game.moves);
  black_wins += static_cast<int>(game.outcome.result == Result::kBlack);
  white_wins += static_cast<int>(game.outcome.result == Result::kWhite);
  wins_by_captures += static_cast<int>(game.outcome.reason == Reason::kCaptures);
  losses += its_losses;
  size_t ply = game.first_searched_move();
  for (const SearchRecord& search : game.searches) {
    const Color mover = ply++ % 2 == 0 ? game.start.to_move : opponent(game.start.to_move);
    if (search.proof.is_known()) continue;
    calibration.add(search.raw_value, value_for(mover, game.outcome.result));
    for (const MoveReport& move : search.moves) entropy -= move.prior * std::log(move.prior);
  }
}

std::string Metrics::to_line() const {
  Json line = {{"version", kVersion},
               {"generation", counters.generation},
               {"seconds", rounded(counters.seconds, 2)},
               {"cpu_seconds", rounded(counters.cpu_seconds, 2)},
               {"games", counters.games},
               {"positions", counters.positions},
               {"steps", counters.steps},
               {"policy_loss", rounded(recent.losses.mean_policy(), 4)},
               {"value_loss", rounded(recent.losses.mean_value(), 4)},
               {"game_length", rounded(recent.per_game(recent.moves), 1)},
               {"black_wins", rounded(recent.per_game(recent.black_wins), 3)},
               {"white_wins", rounded(recent.per_game(recent.white_wins), 3)},
               {"wins_by_captures", rounded(recent.per_game(recent.wins_by_captures), 3)},
               {"visits", visits},
               {"window", window},
               {"model", to_hex(model)}};
  // What has nothing to measure it on is NaN, which is written as null.
  const Calibration::Band favourite = recent.calibration.total();
  const auto mean = [&](double sum) {
    return rounded(sum / static_cast<double>(favourite.count), 3);
  };
  line["train_policy_loss"] = rounded(recent.training_losses.mean_policy(), 4);
  line["train_value_loss"] = rounded(recent.training_losses.mean_value(), 4);
  line["favourite_said"] = mean(favourite.said);
  line["favourite_won"] = mean(favourite.won);
  line["calibration_error"] = rounded(recent.calibration.error(), 3);
  line["policy_entropy"] = mean(recent.entropy);
  line["dead_units"] = rounded(dead_units, 3);
  line["constant_heads"] = recent.losses.constant_heads();
  line["workers"] = workers;
  const double fill = static_cast<double>(batches.positions) / static_cast<double>(batches.places);
  line["batch_fill"] = batches.places > 0 ? Json(rounded(fill, 3)) : Json();
  const auto if_rated = [&](const auto& value) { return rating ? Json(value) : Json(); };
  const CheckpointRating shown = rating.value_or(CheckpointRating());
  line["rated_generation"] = if_rated(shown.generation);
  line["elo"] = if_rated(rounded(shown.rating.elo, 1));
  line["elo_low"] = if_rated(rounded(shown.rating.low, 1));
  line["elo_high"] = if_rated(rounded(shown.rating.high, 1));
  return ninuki::to_line(line);
}

Counters counters_in(std::string_view line) {
  return reading_json("metrics", [&] {
    const Json json = parse_json(line);
    check_version(json.at("version"), kVersion);
    return Counters{.generation = json.at("generation"),
                    .seconds = json.at("seconds"),
                    .cpu_seconds = json.at("cpu_seconds"),
                    .games = json.at("games"),
                    .positions = json.at("positions"),
                    .steps = json.at("steps")};
  });
}

}  // namespace ninuki
