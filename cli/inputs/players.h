#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/match/entrant.h"
#include "cli/common/command.h"
#include "models/shipped.h"

// From the names and flags on a command line to models, players and limits.
namespace ninuki {

// A MODEL, or without one (or for `shipped`) the nearest shipped model. If that is for other rules,
// it says so.
Model load_model(const std::optional<std::string>& name, const Rules& rules);

// The rules of the models among these players, unless the flags say otherwise. Models that
// disagree are a user error.
Rules rules_for(const std::vector<std::string>& players, const Arguments& arguments);

// A MODEL, shipped, classic, random, step:N, level:N or gtp:COMMAND.
Entrant make_entrant(const std::string& name, const Rules& rules, uint64_t seed);

Option model_option();
Option position_option();
// The empty board, or the one that --position sets up, and then any --moves.
Game starting_game(const Arguments& arguments, const Rules& rules);

// Adds --visits, --seconds and --clock.
std::vector<Option> with_limits(std::vector<Option> options);
std::vector<Setting> limit_settings(const Arguments& arguments);

// How many games fit on the threads at once. The two players of a game take turns.
int games_at_once(const Arguments& arguments, int threads_per_player);

}  // namespace ninuki
