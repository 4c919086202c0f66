#pragma once

#include <string>

#include "base/json.h"
#include "core/game.h"
#include "mcts/engine.h"
#include "web/routes/engine_site.h"

// The keys that several routes share. Whatever is wrong with one is a user error that names it.
namespace ninuki {

inline constexpr double kLongestSearchSeconds = 60;

bool has_key(const Json& request, const std::string& key);
std::string text_in(const Json& request, const std::string& key, const std::string& fallback = "");
double number_in(const Json& request, const std::string& key, double low, double high,
                 double fallback);
int64_t integer_in(const Json& request, const std::string& key, int64_t low, int64_t high,
                   int64_t fallback);

// From `rules`.
Rules rules_in(const Json& request, const Rules& fallback);
// From `rules`, `position` and `moves`.
Game game_in(const Json& request, const Rules& fallback);
// The same, where a game that is over is a user error.
Game open_game_in(const Json& request, const Rules& fallback);

// Each request has an engine of its own, so that two tabs share nothing but the cores.
EngineConfig engine_config(const EngineSite& site);

}  // namespace ninuki
