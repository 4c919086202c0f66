#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "records/record.h"

// The Smart Game Format, FF[4]. docs/records.md says which properties count.
namespace ninuki {

std::vector<Record> parse_sgf(std::string_view text, std::string_view name);

// For Go viewers it claims to be Go, and takes captured stones off in nodes of their own.
std::string write_sgf(const Record& record, bool for_go_viewers);

// The properties that are tags in PGN.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSgfTags = {
    {{"EV", "Event"}, {"PC", "Site"}, {"RO", "Round"}, {"GN", "Name"}, {"GC", "Comment"}}};

}  // namespace ninuki
