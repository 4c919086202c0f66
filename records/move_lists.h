#pragma once

#include <string_view>
#include <vector>

#include "records/input.h"
#include "records/record.h"

// The formats that are read a line at a time: lists of moves, PGN and JSON lines.
namespace ninuki {

void read_move_lists(Input& input, std::string_view name, const ReadOptions& options,
                     const std::function<void(Record)>& visit);

// Whether the text holds nothing but titles, comments and blank lines.
bool is_only_titles(std::string_view text);

}  // namespace ninuki
