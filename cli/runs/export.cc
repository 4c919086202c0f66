#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "training/datasets/sample_export.h"

namespace ninuki {
namespace {

void run(const Arguments& arguments) {
  const std::string out = arguments.required("--out");
  const int64_t most = arguments.integer("--positions", 1, 10'000'000).value_or(1'000'000);
  const ExportSummary summary = export_samples(RunFolder(arguments.required("RUN")), most,
                                               *arguments.output(FileKind::kSamples));
  if (!summary.is_all) Console().note("Older games are left out; --positions takes more.");
  report(arguments, {{"positions", summary.positions}, {"games", summary.games}, {"out", out}},
         "Wrote {} positions from {} games to {}", summary.positions, summary.games, out);
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a run's training samples as safetensors, for Python",
          .example = "export runs/quick --out samples.safetensors",
          .options = {{"RUN", "", "A run folder", kRequired},
                      {"--out", "FILE", "Where to write them", kRequired},
                      {"--positions", "N", "The most to take, newest first; default 1000000"}},
          .run = run};
}

}  // namespace ninuki
