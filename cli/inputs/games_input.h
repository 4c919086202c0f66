#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/common/command.h"
#include "records/record.h"

// From files of games on a command line to records.
namespace ninuki {

// Those of a file, a run, a proof, or standard input for "-", one at a time. Each that could be
// read has its rules set: by the flags, else by the record, else `fallback`.
void read_records(const std::string& file, const Arguments& arguments, const Rules& fallback,
                  bool is_game_a_line, const std::function<void(const Record&)>& visit);

// Passes each legal game to `use`, which may refuse it with a user error. Those left out are named
// on standard error, and their number is returned. If no game is left, that is a user error.
size_t use_legal_games(const std::vector<std::string>& files, const Arguments& arguments,
                       const Rules& fallback,
                       const std::function<void(const Record&, const Game&)>& use);

}  // namespace ninuki
