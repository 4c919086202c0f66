#include "cli/inputs/players.h"

#include <algorithm>

#include "base/text.h"
#include "cli/common/console.h"
#include "core/notation.h"
#include "training/run/run_folder.h"

namespace ninuki {

Model load_model(const std::optional<std::string>& name, const Rules& rules) {
  if (name && name != "shipped") return Model::load(resolve_model_path(*name));
  Model model = nearest_shipped_model(rules);
  if (model.rules != rules) {
    Console().note(formatted("No model is shipped for {}, so this uses the one for {}.",
                             rules.to_string(), model.rules.to_string()));
  }
  return model;
}

Rules rules_for(const std::vector<std::string>& players, const Arguments& arguments) {
  std::optional<Rules> rules;
  for (const std::string& name : players) {
    if (name == "shipped" || Entrant::is_level(name) || Entrant::named(name, 0)) continue;
    const Rules own = arguments.rules(load_model(name, {}).rules);
    if (rules && rules != own) {
      throw UserError("{} is for {}, and an earlier player for {}; choose with --rules", name,
                      own.to_string(), rules->to_string());
    }
    rules = own;
  }
  return rules.value_or(arguments.rules());
}

Entrant make_entrant(const std::string& name, const Rules& rules, uint64_t seed) {
  if (std::optional<Entrant> named = Entrant::named(name, seed)) return std::move(*named);
  if (Entrant::is_level(name)) return Entrant::at_level(name, load_model({}, rules), seed);
  return Entrant::from_model(name, load_model(name, rules),
                             [](const auto& line) { Console().note(line); });
}

Option model_option() {
  return {"--model", "MODEL", "A model file, a run, or RUN@N; default: the shipped one"};
}

Option position_option() {
  return {"--position", "TEXT", "Start from this position; docs/rules.md gives its form"};
}

Game starting_game(const Arguments& arguments, const Rules& rules) {
  const std::optional<std::string> text = arguments.text("--position");
  Game game = located("--position", [&] {
    return Game(rules, text ? parse_position(*text, rules.size) : Position());
  });
  located("--moves",
          [&] { game.play(parse_moves(arguments.text("--moves").value_or(""), rules.size)); });
  return game;
}

std::vector<Option> with_limits(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"--visits", "N", "Playouts a move; 1 is the network's first choice"},
                  {"--seconds", "S", "Seconds a move"},
                  {"--clock", "BASE+INC", "Seconds for the game, and more after each move"}});
  return options;
}

std::vector<Setting> limit_settings(const Arguments& arguments) {
  std::vector<Setting> settings;
  for (const Option& option : with_limits({})) {
    if (const auto value = arguments.text(option.name)) {
      settings.push_back({.key = option.name.substr(2), .value = *value, .where = option.name});
    }
  }
  if (settings.size() > 1) {
    throw UserError("{} and {} are both given; choose one", settings[0].where, settings[1].where);
  }
  return settings;
}

int games_at_once(const Arguments& arguments, int threads_per_player) {
  return std::max(1, arguments.threads() / threads_per_player);
}

}  // namespace ninuki
