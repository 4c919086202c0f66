#include "training/run/run_start.h"

#include <algorithm>

#include "base/checksum.h"

namespace ninuki {
namespace {

void check_resumable(const RunFolder& folder, const TrainConfig& config) {
  for (const TrainConfig::Difference& change : config.differences_from(folder.config())) {
    if (!change.is_fixed) continue;
    throw UserError(
        "{0}: the run has {1} = {2}, which cannot change to {3}; go on with --set {1}={2}, or use "
        "--run for a new one",
        folder.root().string(), change.key, change.theirs, change.ours);
  }
}

}  // namespace

Model first_model(const TrainConfig& config, const std::optional<Model>& init) {
  if (!init) return Model::random(config.rules, config.network, config.run.seed);
  TrainConfig theirs = config;
  theirs.network = init->shape;
  theirs.network.dilation = config.network.dilation;  // The same weights fit any.
  theirs.network.blocks = std::max(init->shape.blocks, config.network.blocks);
  theirs.network.hidden = std::max(init->shape.hidden, config.network.hidden);
  for (const TrainConfig::Difference& change : config.differences_from(theirs)) {
    throw UserError("--init: the model has {0} = {1}, and the config {2}; use --set {0}={1}",
                    change.key, change.theirs, change.ours);
  }
  Model model = init->grown_to(config.network, config.run.seed);
  model.rules = config.rules;
  model.lineage.seed = config.run.seed;
  model.lineage.generation = 0;
  model.lineage.parent = model.lineage.origin = to_hex(init->id());
  return model;
}

Checkpoint start_or_resume(const RunFolder& folder, const TrainConfig& config,
                           const std::optional<Model>& init, const Notify& notify) {
  if (folder.has_begun()) check_resumable(folder, config);
  std::optional<Checkpoint> checkpoint = folder.recover(notify);
  if (checkpoint && init && checkpoint->model.lineage.origin != to_hex(init->id())) {
    throw UserError("--init: {} holds a run that began otherwise; use --run for a new one",
                    folder.root().string());
  }
  const bool is_new = !checkpoint;
  if (is_new) checkpoint = {.model = first_model(config, init)};
  folder.save_config(config);
  if (is_new) folder.publish(*checkpoint);
  return *checkpoint;
}

}  // namespace ninuki
