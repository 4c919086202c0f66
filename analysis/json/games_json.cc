#include "analysis/json/games_json.h"

#include "base/checksum.h"
#include "core/notation.h"

namespace ninuki {

Json to_json(const BookGame& game) {
  return {{"id", to_hex(game.id)},
          {"black", game.players[0].name},
          {"white", game.players[1].name},
          {"black_rating", or_null(game.players[0].rating)},
          {"white_rating", or_null(game.players[1].rating)},
          {"date", game.date},
          {"result", to_string(game.result)}};
}

Json to_json(const Habit& habit) {
  Json json = {{"color", to_string(habit.color)}, {"moves", names_of(habit.line.moves())},
               {"games", habit.tally.games},      {"wins", habit.tally.wins},
               {"draws", habit.tally.draws},      {"losses", habit.tally.losses}};
  add_value(json, habit.value);
  json["better"] = habit.better ? to_json(*habit.better) : Json();
  return json;
}

}  // namespace ninuki
