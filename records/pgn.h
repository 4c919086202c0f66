#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "records/record.h"

// The PGN of pente.org, and the names that other formats share with it.
namespace ninuki {

// "1-0", "0-1", "1/2-1/2" or "*".
std::optional<Result> result_of_score(std::string_view word);
// The recorded one, which a writer must not change, or else the board's.
Result result_to_write(const Record& record);
// From a name such as "Boat-Pente". A variant that we do not play is a user error.
Rules rules_of_variant(std::string_view variant);

// [Name "value"]
void read_pgn_tag(std::string_view line, Record& record);
std::string write_pgn(const Record& record);

}  // namespace ninuki
