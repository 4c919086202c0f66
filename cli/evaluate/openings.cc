#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/players.h"
#include "records/record.h"

namespace ninuki {
namespace {

void run_openings(const Arguments& arguments) {
  const std::string out = arguments.required("--out");
  const auto count = arguments.integer("--count", 1, 10'000).value_or(200);
  const auto visits = static_cast<int>(arguments.integer("--visits", 1, 1'000'000).value_or(2000));
  const auto model =
      std::make_shared<const Model>(load_model(arguments.text("--model"), arguments.rules()));
  const auto file = arguments.output(FileKind::kText);
  const Rules rules = arguments.rules(model->rules);
  OpeningSeries series(rules, make_opening_evaluator(model, Device::kAuto, visits),
                       Random(arguments.seed(), checksum("sharp openings")),
                       OpeningSeries::kSharplyEven);
  Console console;
  std::string text;
  for (int64_t found = 0; found < count; ++found) {
    console.show_status(static_cast<double>(found) / static_cast<double>(count),
                        formatted("{} openings", found));
    Game game(rules);
    game.play(series.next());
    text += write_record(Record::of(game), RecordFormat::kMoves);
  }
  console.clear_status();
  file->commit(text);
  report(arguments, {{"openings", count}, {"model", to_hex(model->id())}, {"out", out}},
         "Wrote {} openings to {}", count, out);
}

}  // namespace

Command openings_command() {
  return {.name = "openings",
          .summary = "Find random openings that a model thinks even, for matches",
          .example = "openings --model runs/quick --out even.txt",
          .options = {model_option(),
                      {"--out", "FILE", "Where to write them, one a line", kRequired},
                      {"--count", "N", "How many; default 200"},
                      {"--visits", "N", "Playouts that judge each; default 2000"}},
          .run = run_openings};
}

}  // namespace ninuki
