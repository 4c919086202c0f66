#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "records/input.h"
#include "records/record.h"

// The Smart Game Format, FF[4]. docs/records.md says which properties count.
namespace ninuki {

void read_sgf(Input& input, std::string_view name, const ReadOptions& options,
              const std::function<void(Record)>& visit);
// As kGuiSgf it claims to be Go. As kGoSgf it also takes captured stones off in nodes of their own.
std::string write_sgf(const Record& record, RecordFormat format);

// Whether it may stand in Remark::properties: well formed, and none that holds the game itself.
bool is_extra_sgf_property(const std::string& name, const std::vector<std::string>& values);

// The letters after the + of a result, and the endings that they stand for.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kSgfEndings = {
    {{"R", "resigned"}, {"T", "time"}, {"F", "forfeit"}}};

// The properties that are tags in PGN.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSgfTags = {
    {{"EV", "Event"}, {"PC", "Site"}, {"RO", "Round"}, {"GN", "Name"}, {"GC", "Comment"}}};

}  // namespace ninuki
