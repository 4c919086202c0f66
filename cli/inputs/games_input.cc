#include "cli/inputs/games_input.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/common/console.h"

namespace ninuki {

std::vector<Record> read_records(const std::string& file, const Arguments& arguments,
                                 const Rules& fallback) {
  const int size = arguments.rules(fallback).size;
  std::vector<Record> records = file == "-"
                                    ? parse_records(read_standard_input(), "standard input", size)
                                    : parse_records(read_text_file(file), file, size);
  for (Record& record : records) {
    record.rules = arguments.rules(record.rules.value_or(fallback));
    record.rules->size = record.size.value_or(record.rules->size);
    if (arguments.has("--size") && record.rules->size != size && record.error.empty()) {
      record.error = formatted("{}: this game is on a board of size {}; leave out --size",
                               record.where, record.rules->size);
    }
  }
  return records;
}

size_t use_legal_games(const std::vector<std::string>& files, const Arguments& arguments,
                       const Rules& fallback,
                       const std::function<void(const Record&, const Game&)>& use) {
  std::vector<Record> records;
  for (const std::string& file : files) {
    std::ranges::move(read_records(file, arguments, fallback), std::back_inserter(records));
  }
  if (records.empty()) throw UserError("{}: no games; give a file of games", join(files, ", "));
  std::vector<std::string> errors;
  for (const Record& record : records) {
    try {
      use(record, record.replay());
    } catch (const UserError& error) {
      // Only a fault of this game leaves it out. One of the book or the model ends the command.
      if (error.kind() != UserError::Kind::kBadGame) throw;
      errors.emplace_back(error.what());
    }
  }
  if (errors.size() == records.size()) throw UserError("{}", errors[0]);
  Console console;
  for (const std::string& error : errors) console.note("Left out: " + error);
  return errors.size();
}

}  // namespace ninuki
