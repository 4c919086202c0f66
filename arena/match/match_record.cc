#include "arena/match/match_record.h"

#include "arena/players/player_settings.h"
#include "base/format.h"
#include "base/json.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr int kVersion = 1;
constexpr std::array kSideKeys = {"a", "b"};

PlayedGame game_from(const Json& line, const Rules& rules) {
  PlayedGame played{.moves = parse_moves(line.at("moves").get<std::string>()),
                    .opening_moves = line.at("opening_moves"),
                    .result = parse_result(line.at("result").get<std::string>()),
                    .reason = line.at("reason"),
                    .detail = line.value("detail", ""),
                    .seconds = line.at("seconds"),
                    .clock_seconds = line.at("clock_seconds")};
  Game game(rules);
  game.play(played.moves);
  const Outcome outcome = game.board().outcome();
  const bool agrees = game.board().is_over()
                          ? outcome.result == played.result
                          : !played.detail.empty() && played.result != outcome.result;
  if (!agrees || played.opening_moves < 0 || played.opening_moves > std::ssize(played.moves)) {
    throw UserError("the game's moves do not lead to its result");
  }
  return played;
}

}  // namespace

std::optional<std::string> MatchTerms::difference_from(const MatchTerms& other) const {
  if (rules != other.rules) return "the rules " + rules.to_string();
  for (size_t i = 0; i < sides.size(); ++i) {
    if (sides[i].id != other.sides[i].id) {
      return formatted("the player {} ({})", quote(sides[i].name), quote(sides[i].id));
    }
    if (sides[i].settings != other.sides[i].settings) {
      return formatted("--{} {}", kSideKeys[i], sides[i].settings);
    }
  }
  // A later release ships a better judge, which may choose the openings that are still to come.
  const auto series = [](const std::string& text) {
    return text.substr(0, text.find(", judged by"));
  };
  if (series(openings) != series(other.openings)) return "other openings (" + openings + ")";
  return std::nullopt;
}

void MatchScore::add_pair(const PlayedGame& as_black, const PlayedGame& as_white) {
  for (const Color color : kColors) {
    const PlayedGame& game = color == Color::kBlack ? as_black : as_white;
    const int value = value_for(color, game.result);
    total.add(value);
    by_color[index_of(color)].add(value);
    by_reason[game.reason].add(value);
    for (int side = 0; side < 2; ++side) {
      seconds[side] += game.seconds[side ^ index_of(color)];
      clock_seconds[side] += game.clock_seconds[side ^ index_of(color)];
    }
  }
  ++pentanomial[half_points_of_a(as_black, as_white)];
  split_pairs +=
      static_cast<int>(as_black.result == as_white.result && as_black.result != Result::kDraw);
}

MatchTerms MatchFolder::terms() const {
  const Path path = root_ / "match.json";
  const std::string text = read_text_file(path, kMegabyte);
  return reading_json(path.string(), [&] {
    const Json json = parse_json(text);
    check_version(json.at("version"), kVersion);
    MatchTerms terms{.rules = Rules::from_stored(json.at("rules").get<std::string>()),
                     .openings = json.at("openings")};
    for (size_t i = 0; i < kSideKeys.size(); ++i) {
      const Json& side = json.at(kSideKeys[i]);
      terms.sides[i] = {
          .name = side.at("name"),
          .id = side.at("id"),
          .settings = PlayerSettings::brought_up_to_date(side.at("settings").get<std::string>())};
    }
    return terms;
  });
}

MatchGames MatchFolder::games() const {
  const Rules rules = terms().rules;
  MatchGames games;
  read_log(games_path(), [&](const Json& line) {
    check_version(line.at("version"), kVersion);
    const int64_t number = line.at("game");
    if (number < 0 || !games.emplace(number, game_from(line, rules)).second) {
      throw UserError("game {} is there twice, or is no game's number", number);
    }
  });
  return games;
}

void MatchFolder::save_terms(const MatchTerms& terms) const {
  Json json = {
      {"version", kVersion}, {"rules", terms.rules.to_stored()}, {"openings", terms.openings}};
  for (size_t i = 0; i < kSideKeys.size(); ++i) {
    const MatchTerms::Side& side = terms.sides[i];
    json[kSideKeys[i]] = {{"name", side.name}, {"id", side.id}, {"settings", side.settings}};
  }
  write_file_atomically(root_ / "match.json", to_line(json) + '\n');
}

void MatchFolder::append(const MatchTerms& terms, const MatchGames& games) const {
  std::vector<Json> lines;
  for (const auto& [number, game] : games) {
    const int black = index_of(color_of_a(number));
    const auto rounded_pair = [](const std::array<double, 2>& seconds) {
      return std::array{rounded(seconds[0], 4), rounded(seconds[1], 4)};
    };
    Json& line = lines.emplace_back(Json{{"version", kVersion},
                                         {"game", number},
                                         {"black", terms.sides[black].name},
                                         {"white", terms.sides[1 - black].name},
                                         {"rules", terms.rules.to_stored()},
                                         {"result", to_string(game.result)},
                                         {"reason", game.reason},
                                         {"opening_moves", game.opening_moves},
                                         {"moves", to_string(game.moves)},
                                         {"seconds", rounded_pair(game.seconds)},
                                         {"clock_seconds", rounded_pair(game.clock_seconds)}});
    if (!game.detail.empty()) line["detail"] = game.detail;
  }
  append_all_to_log(games_path(), lines);
}

}  // namespace ninuki
