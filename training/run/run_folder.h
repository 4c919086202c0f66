#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/notify.h"
#include "selfplay/game_store.h"
#include "training/config/train_config.h"
#include "training/run/checkpoint.h"

namespace ninuki {

// Where a run keeps its files. Anyone may read while the run's one writer writes.
class RunFolder {
 public:
  explicit RunFolder(Path root) : root_(std::move(root)) {}

  const Path& root() const { return root_; }
  bool holds_run() const { return exists(config_path()); }
  // A folder in which a user has only put a config has not.
  bool has_begun() const { return holds_run() && exists(root_ / "models"); }
  // config.yaml, unless a user wrote that file; then every key is in resolved.yaml beside it.
  Path config_path() const {
    return root_ / (exists(root_ / "resolved.yaml") ? "resolved.yaml" : "config.yaml");
  }
  Path games_path() const { return root_ / "games"; }
  Path metrics_path() const { return root_ / "metrics.jsonl"; }
  Path ratings_path() const { return root_ / "ratings.jsonl"; }
  Path ledger_path() const { return root_ / "workers.json"; }
  Path rejected_path() const { return root_ / "rejected"; }
  Path model_path(int64_t generation) const;

  TrainConfig config() const;
  // Those whose models are there, oldest first.
  std::vector<int64_t> generations() const;
  // A run without that generation, or without any, is a user error.
  int64_t find_generation(std::optional<int64_t> wanted) const;
  // One for each line of metrics.jsonl.
  std::vector<Counters> history() const;
  std::vector<GameStore::Segment> game_segments() const;

  // A pinned model is never thinned out.
  void set_pinned(int64_t generation, bool pinned) const;

  // The rest is for the writer.
  void save_config(const TrainConfig& config) const;
  // The newest checkpoint that loads, or nothing for a new run. It completes a `publish` that was
  // cut short.
  std::optional<Checkpoint> recover(const Notify& notify) const;
  // Saves the checkpoint, then the model, then the line of metrics.
  void publish(const Checkpoint& checkpoint) const;
  void thin_models(const RunConfig& config) const;

 private:
  Path checkpoint_path() const { return root_ / "checkpoint.safetensors"; }
  Path previous_checkpoint_path() const { return root_ / "checkpoint-previous.safetensors"; }
  Path events_path() const { return root_ / "events.out.tfevents.0.ninuki"; }
  Path pin_path(int64_t generation) const {
    return model_path(generation).replace_extension("pin");
  }
  std::optional<Checkpoint> load_checkpoint(const Notify& notify) const;
  void rewind_to(int64_t generation) const;
  void bring_events_up_to_date() const;

  Path root_;
};

// A model file, a run folder (its newest model) or RUN@GENERATION.
Path resolve_model_path(const std::string& name);

}  // namespace ninuki
