#include "web/routes/requests.h"

#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

// Numbers in an address come as text.
template <class Number>
Number in_range(const Json& request, const std::string& key, Number low, Number high,
                Number fallback) {
  if (!has_key(request, key)) return fallback;
  const Json& given = request[key];
  const auto number =
      parse_number<Number>(given.is_string() ? given.get<std::string>() : given.dump());
  if (number && *number >= low && *number <= high) return *number;
  throw UserError("{}: it takes {} from {} to {}", key,
                  std::is_integral_v<Number> ? "a whole number" : "a number", low, high);
}

}  // namespace

bool has_key(const Json& request, const std::string& key) {
  return request.contains(key) && !request[key].is_null();
}

std::string text_in(const Json& request, const std::string& key, const std::string& fallback) {
  if (!has_key(request, key)) return fallback;
  if (!request[key].is_string()) throw UserError("{}: it takes text", key);
  return request[key];
}

double number_in(const Json& request, const std::string& key, double low, double high,
                 double fallback) {
  return in_range(request, key, low, high, fallback);
}

int64_t integer_in(const Json& request, const std::string& key, int64_t low, int64_t high,
                   int64_t fallback) {
  return in_range(request, key, low, high, fallback);
}

Rules rules_in(const Json& request, const Rules& fallback) {
  const std::string text = text_in(request, "rules");
  return text.empty() ? fallback : located("rules", [&] { return Rules::parse(text); });
}

Game game_in(const Json& request, const Rules& fallback) {
  const Rules rules = rules_in(request, fallback);
  const std::string start = text_in(request, "position");
  const std::string moves = text_in(request, "moves");
  Game game = located("position", [&] {
    return Game(rules, start.empty() ? Position() : parse_position(start, rules.size));
  });
  located("moves", [&] { game.play(parse_moves(moves, rules.size)); });
  return game;
}

Game open_game_in(const Json& request, const Rules& fallback) {
  Game game = game_in(request, fallback);
  if (game.board().is_over()) throw UserError("moves: the game is over");
  return game;
}

EngineConfig engine_config(const EngineSite& site) {
  return {.threads = site.threads,
          .memory_mb = site.search_megabytes,
          .cache_entries = site.cache_entries};
}

}  // namespace ninuki
