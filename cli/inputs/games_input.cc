#include "cli/inputs/games_input.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/common/console.h"
#include "solver/guide/proof_games.h"
#include "training/run/run_records.h"

namespace ninuki {

void read_records(const std::string& file, const Arguments& arguments, const Rules& fallback,
                  bool is_game_a_line, const std::function<void(const Record&)>& visit) {
  const Rules asked = arguments.rules(fallback);
  const ReadOptions options{.size = asked.size,
                            .overrides_rules = arguments.has("--rules"),
                            .is_game_a_line = is_game_a_line};
  const bool has_size = arguments.has("--size");
  std::string overruled;
  const auto settle = [&](Record record) {
    if (options.overrides_rules) record.rules = asked;
    record.rules = record.rules_or(asked);
    if (has_size && record.rules->size != asked.size && record.error.empty()) {
      record.error = formatted("{}: this game is on a board of size {}; leave out --size",
                               record.where, record.rules->size);
    }
    if (!record.foreign_rules.empty() &&
        std::exchange(overruled, record.foreign_rules) != record.foreign_rules) {
      Console().note(formatted("{}: {} is read as {}.", record.where, quote(overruled),
                               record.rules->to_string()));
    }
    visit(record);
  };
  if (std::error_code unreadable; std::filesystem::is_directory(file, unreadable)) {
    for_each_record(RunFolder(file), settle);
    return;
  }
  if (file != "-" && kind_of_file(file) == FileKind::kProof) {
    for_each_record(PositionProof::load(file), file, settle);
    return;
  }
  refuse_if_standard_output(file == "-" ? "/dev/stdin" : file);
  for_each_record(file == "-" ? standard_input_source() : open_source(file),
                  file == "-" ? "standard input" : file, options, settle);
}

size_t use_legal_games(const std::vector<std::string>& files, const Arguments& arguments,
                       const Rules& fallback,
                       const std::function<void(const Record&, const Game&)>& use) {
  // While no game is good, their faults wait: the first may become the command's one error.
  constexpr size_t kMostHeld = 1000;
  std::vector<std::string> held;
  std::string first_error;
  size_t left_out = 0;
  bool has_good_game = false;
  Console console;
  const auto take = [&](const Record& record) {
    try {
      use(record, record.replay());
      has_good_game = true;
    } catch (const UserError& error) {
      // Only a fault of this game leaves it out. One of the book or the model ends the command.
      if (error.kind() != UserError::Kind::kBadGame) throw;
      if (left_out++ == 0) first_error = error.what();
      held.emplace_back(error.what());
    }
    if (!has_good_game && held.size() < kMostHeld) return;
    for (const std::string& error : std::exchange(held, {})) console.note("Left out: " + error);
  };
  // A name that is mistyped should not wait for the files before it.
  for (const std::string& file : files) {
    if (std::error_code ignored; file != "-" && !std::filesystem::exists(file, ignored))
      open_source(file);
  }
  for (const std::string& file : files) read_records(file, arguments, fallback, false, take);
  if (has_good_game) return left_out;
  if (left_out == 0) throw UserError("{}: no games; give a file of games", join(files, ", "));
  throw UserError("{}", first_error);
}

}  // namespace ninuki
