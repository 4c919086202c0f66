#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "training/run/run_folder.h"

namespace ninuki {
namespace {

void run_pin(const Arguments& arguments) {
  const Path path = resolve_model_path(arguments.required("MODEL"));
  const int64_t generation = Model::load(path).lineage.generation;
  const RunFolder folder(path.parent_path().parent_path());
  if (folder.model_path(generation) != path) {
    throw UserError("{}: not in a run, so nothing would delete it; name RUN or RUN@N",
                    path.string());
  }
  const bool pinned = !arguments.has("--remove");
  folder.set_pinned(generation, pinned);
  report(arguments, {{"model", path}, {"pinned", pinned}}, "{} is {}", path.string(),
         pinned ? "pinned" : "no longer pinned");
}

}  // namespace

Command pin_command() {
  return {.name = "pin",
          .summary = "Keep a run's model from being thinned out",
          .example = "pin runs/quick@42",
          .options = {{"MODEL", "", "RUN@N, or RUN for its newest", kRequired},
                      {"--remove", "", "Take the pin out", kSwitch}},
          .run = run_pin};
}

}  // namespace ninuki
