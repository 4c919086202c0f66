#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/games_input.h"
#include "training/datasets/sample_export.h"

namespace ninuki {
namespace {

void run_export(const Arguments& arguments) {
  const auto out = arguments.output(FileKind::kSamples);
  const std::vector<std::string> sources = arguments.all("SOURCE");
  SampleExport samples(arguments.integer("--positions", 1, 10'000'000).value_or(1'000'000));
  for (const std::string& source : sources) {
    if (std::filesystem::is_directory(source)) {
      samples.add_run(RunFolder(source));
    } else {
      use_legal_games({source}, arguments, {},
                      std::bind_front(&SampleExport::add_record, &samples));
    }
  }
  const SampleTable table = located(join(sources, ", "), [&] { return samples.take_table(); });
  out->commit(table.encode());
  if (samples.is_cut()) Console().note("Older games are left out; --positions takes more.");
  const size_t games = table.game_ids.size();
  report(arguments, {{"positions", table.size()}, {"games", games}, {"out", out->name()}},
         "Wrote {} positions from {} games to {}", table.size(), games, out->name());
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write training samples as safetensors, for Python",
          .example = "export runs/quick --out samples.safetensors",
          .options = {{"SOURCE", "", "A run folder, or a file of records", kAtLeastOne},
                      {"--out", "FILE", "Where to write them", kRequired},
                      {"--positions", "N", "The most to take, newest first; default 1000000"}},
          .run = run_export};
}

}  // namespace ninuki
