#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/games_input.h"

namespace ninuki {
namespace {

void run_convert(const Arguments& arguments) {
  const auto format =
      static_cast<RecordFormat>(arguments.choice("--to", record_format_names()).value_or(0));
  const auto out = arguments.output(FileKind::kText);
  int64_t games = 0;
  int64_t with_remarks = 0;
  const size_t left_out =
      use_legal_games(arguments.all("FILE"), arguments, {}, [&](const Record& record, const Game&) {
        const std::string written = write_record(record, format);
        if (out) {
          out->append(written);
        } else {
          std::cout << (arguments.json() ? to_line({{"record", written}}) + '\n' : written);
        }
        ++games;
        with_remarks += static_cast<int>(!record.remarks.empty() || !record.variations.empty());
      });
  if (with_remarks > 0 && !record_format_names()[static_cast<size_t>(format)].ends_with("sgf")) {
    Console().note(formatted("Only SGF holds the comments, marks and variations of {} game(s).",
                             with_remarks));
  }
  if (!out) return;
  out->commit();
  report(arguments, {{"games", games}, {"games_left_out", left_out}}, "Wrote {} game(s) to {}",
         games, out->name());
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Rewrite game records in another format",
          .example = "convert games.pgn --to sgf --out games.sgf",
          .options = {{"FILE", "",
                       "Move lists, PGN, SGF, a match's games or a run; - is standard input",
                       kAtLeastOne},
                      {"--to", "FORMAT", join(record_format_names(), ", "), kRequired},
                      {"--out", "PATH", "Default: standard output"}},
          .run = run_convert};
}

}  // namespace ninuki
