#pragma once

#include <optional>
#include <string>

#include "base/json.h"
#include "mcts/analysis.h"
#include "solver/threats/solver.h"

namespace ninuki {

// What searches find, as the JSON that the commands, the pages and Python share. docs/openings.md
// lists the keys.

Json names_of(std::span<const Point> points);
// The keys value and win_rate, each after the prefix. They are null if there is no value.
void add_value(Json& json, std::optional<float> value, const std::string& prefix = "");
// Those, and proof and proof_plies.
void add_verdict(Json& json, float value, Proof proof);

Json to_json(const AnalyzedMove& move);
Json to_json(const Analysis& analysis);
Json to_json(const Solution& solution);

}  // namespace ninuki
