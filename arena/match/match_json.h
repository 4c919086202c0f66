#pragma once

#include "arena/match/match.h"
#include "base/json.h"

namespace ninuki {

// What `match --json` prints, and result.json holds. docs/evaluating.md lists the keys.
Json to_json(const MatchStanding& standing, const MatchPlan& plan, const MatchFolder& folder);

}  // namespace ninuki
