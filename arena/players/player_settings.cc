#include "arena/players/player_settings.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr double kMostSeconds = 1e6;

bool is_limit_key(const std::string& key) {
  return key == "visits" || key == "seconds" || key == "clock";
}

bool has_limit(const std::vector<Setting>& settings) {
  return std::ranges::any_of(settings, is_limit_key, &Setting::key);
}

Clock parse_clock(std::string_view text) {
  const size_t plus = text.find('+');
  const double base = parse_number<double>(text.substr(0, plus)).value_or(-1);
  const double increment =
      plus == std::string_view::npos ? 0 : parse_number<double>(text.substr(plus + 1)).value_or(-1);
  if (base <= 0 || increment < 0 || std::max(base, increment) > kMostSeconds) {
    throw UserError("{} is not a clock; write BASE+INCREMENT in seconds, such as 2+0.02",
                    quote(text));
  }
  return {.remaining = base, .increment = increment};
}

template <class Predicate>
std::string describe(PlayerSettings settings, const Predicate& is_wanted) {
  Fields fields;
  settings.declare(fields);
  std::vector<std::string> pieces;
  for (const Field& field : fields.all()) {
    const bool is_unset = is_limit_key(field.key) && (field.get() == "0" || field.get() == "0+0");
    if (is_wanted(field.key) && !is_unset) pieces.push_back(field.key + "=" + field.get());
  }
  return join(pieces, " ");
}

}  // namespace

PlayerSettings PlayerSettings::from(const std::vector<Setting>& shared,
                                    const std::vector<Setting>& own,
                                    const std::optional<Setting>& fallback) {
  PlayerSettings settings;
  Fields fields;
  settings.declare(fields);
  fields.apply(shared);
  if (has_limit(own)) {
    settings.visits = 0;
    settings.seconds = 0;
    settings.clock = {};
  }
  fields.apply(own);
  if (fallback && !has_limit(own) && !has_limit(shared)) fields.apply({*fallback});
  return settings;
}

void PlayerSettings::declare(Fields& fields) {
  fields.add("visits", visits, 1, 2'000'000'000, "Playouts a move. 1 is the network alone.");
  fields.add("seconds", seconds, 0.0001, kMostSeconds, "Seconds a move.");
  fields.add({.key = "clock",
              .help = "Seconds for the game, plus seconds after each move: 2+0.02.",
              .set = [this](std::string_view text) { clock = parse_clock(text); },
              .get = [this] { return formatted("{}+{}", clock.remaining, clock.increment); }});
  fields.add("hang_seconds", hang_seconds, 0.001, kMostSeconds,
             "An outside engine loses if an answer is this much later than its time allows.");
  fields.add("sends_time", sends_time, "Whether an outside engine is told its time.");
  fields.add("arithmetic", arithmetic, {"integer", "float", "plain"},
             "The evaluator: integer, float or plain.");
  fields.add("device", device, device_names(), "Where a tower works: auto, cpu or cuda.");
  engine.declare(fields);
}

Limits PlayerSettings::limits() const {
  Limits limits;
  if (visits > 0) limits.visits = visits;
  if (seconds > 0) limits.seconds = seconds;
  if (clock.remaining > 0) limits.clock = clock;
  return limits;
}

std::string PlayerSettings::limits_text() const { return describe(*this, is_limit_key); }

std::string PlayerSettings::to_string() const {
  return describe(*this, [this](const std::string& key) {
    if (key == "sends_time") return !sends_time;  // Most players are no outside engine.
    return key != "hang_seconds" && key != "device";
  });
}

PlayerSettings PlayerSettings::from_stored(std::string_view stored) {
  // How it played before each of these keys existed.
  constexpr std::string_view kUnstated =
      "scales_by_spread=false transpositions=false root_temperature=1 choice_weight=0";
  std::vector<Setting> settings;
  for (const std::string_view text : {kUnstated, stored}) {
    for (const std::string_view word : split(text))
      settings.push_back(Setting::parse(word, "settings"));
  }
  return from(settings, {}, std::nullopt);
}

}  // namespace ninuki
