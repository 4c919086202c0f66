#include "arena/rating/rating_log.h"

#include "arena/players/player_settings.h"
#include "base/checksum.h"
#include "base/json.h"
#include "core/symmetry.h"

namespace ninuki {
namespace {

constexpr int kVersion = 1;
constexpr std::array kColorKeys = {"as_black", "as_white"};

}  // namespace

std::vector<RatedGames> read_rating_log(const Path& path) {
  std::vector<RatedGames> log;
  read_log(path, [&](const Json& line) {
    check_version(line.at("version"), kVersion);
    RatedGames games{
        .rules = line.at("rules"),
        .settings = PlayerSettings::brought_up_to_date(line.at("settings").get<std::string>()),
        .ids = line.at("players"),
        .forfeits = line.value("forfeits", 0),
        .openings = std::strtoull(line.value("openings", "0").c_str(), nullptr, 16)};
    for (size_t color = 0; color < kColorKeys.size(); ++color) {
      const std::array<int, 3> counts = line.at(kColorKeys[color]);
      if (std::ranges::min(counts) < 0) throw UserError("a number of games is negative");
      games.first_by_color[color] = {.wins = counts[0], .draws = counts[1], .losses = counts[2]};
    }
    log.push_back(std::move(games));
  });
  return log;
}

void append_to_rating_log(const Path& path, const RatedGames& games) {
  Json line = {{"version", kVersion}, {"players", games.ids}};
  for (size_t color = 0; color < kColorKeys.size(); ++color) {
    const Tally& tally = games.first_by_color[color];
    line[kColorKeys[color]] = {tally.wins, tally.draws, tally.losses};
  }
  if (games.forfeits > 0) line["forfeits"] = games.forfeits;
  if (games.openings != 0) line["openings"] = to_hex(games.openings);
  line["rules"] = games.rules;
  line["settings"] = games.settings;
  append_to_log(path, line);
}

std::vector<RatedGames> rated_games_of(const MatchFolder& folder) {
  const MatchTerms terms = folder.terms();
  if (terms.sides[0].settings != terms.sides[1].settings) {
    throw UserError("{}: its players had different settings, so it cannot be rated; leave it out",
                    folder.root().string());
  }
  std::vector<RatedGames> rated;
  for (const auto& [number, game] : folder.games()) {
    const Opening opening(game.moves.begin(), game.moves.begin() + game.opening_moves);
    const int black = index_of(color_of_a(number));
    RatedGames one{.rules = terms.rules.to_stored(),
                   .settings = terms.sides[0].settings,
                   .ids = {terms.sides[black].id, terms.sides[1 - black].id},
                   .openings = canonical_hash(board_after(terms.rules, opening))};
    one.first_by_color[0].add(value_for(Color::kBlack, game.result));
    rated.push_back(std::move(one));
  }
  return rated;
}

}  // namespace ninuki
