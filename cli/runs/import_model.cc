#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/players.h"
#include "nn/network.h"

namespace ninuki {
namespace {

void run_import_model(const Arguments& arguments) {
  const auto out = arguments.output(FileKind::kModel);
  const std::string weights = arguments.required("WEIGHTS");
  Model like = load_model(arguments.required("--like"), arguments.rules());
  like.rules = arguments.rules(like.rules);
  const Model model = like.with_weights_from(weights);
  located(weights, [&] { check_weights_run(model); });
  out->commit(model.encode());
  const std::string id = to_hex(model.id());
  report(arguments, {{"id", id}, {"out", out->name()}}, "Wrote the model {} to {}", id,
         out->name());
}

}  // namespace

Command import_model_command() {
  return {
      .name = "import-model",
      .summary = "Make a model of plain safetensors weights",
      .example = "import-model edited.safetensors --like shipped --out new.safetensors",
      .options = {{"WEIGHTS", "", "Float32 tensors, named and shaped as the model's", kRequired},
                  {"--like", "MODEL", "The model whose network and rules they are for", kRequired},
                  {"--out", "NEW", "Where to write the model", kRequired}},
      .run = run_import_model};
}

}  // namespace ninuki
