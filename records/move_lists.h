#pragma once

#include <string_view>
#include <vector>

#include "records/record.h"

// The formats that are read a line at a time: lists of moves, PGN and JSON lines.
namespace ninuki {

std::vector<Record> parse_move_lists(std::string_view text, std::string_view name, int size);

// Whether the text holds nothing but titles, comments and blank lines.
bool is_only_titles(std::string_view text);

}  // namespace ninuki
