#include "training/run/run_folder.h"

#include <algorithm>

#include "base/format.h"
#include "base/json.h"
#include "base/text.h"
#include "base/yaml.h"
#include "training/run/tensorboard.h"

namespace ninuki {

Path RunFolder::model_path(int64_t generation) const {
  return root_ / "models" / formatted("{:06}.safetensors", generation);
}

TrainConfig RunFolder::config() const {
  if (!holds_run()) throw UserError("{}: not a run folder: it has no config.yaml", root_.string());
  const std::string text = read_text_file(config_path(), kMegabyte);
  TrainConfig config = TrainConfig::parse(text, config_path());
  // Version 0.1 had no such key, and its boat-pente no such ending.
  const std::vector<Setting> written = parse_yaml_settings(text, config_path());
  if (std::ranges::count(written, "rules.boat_ending", &Setting::key) == 0)
    config.rules.boat_ending = false;
  return config;
}

std::vector<int64_t> RunFolder::generations() const {
  std::vector<int64_t> generations;
  if (!is_directory(root_ / "models")) return generations;
  for (const auto& entry : std::filesystem::directory_iterator(root_ / "models")) {
    const auto generation = parse_number<int64_t>(entry.path().stem().string());
    if (generation && entry.path() == model_path(*generation)) generations.push_back(*generation);
  }
  std::ranges::sort(generations);
  return generations;
}

int64_t RunFolder::find_generation(std::optional<int64_t> wanted) const {
  const std::vector<int64_t> kept = generations();
  if (kept.empty()) {
    throw UserError("{}: no models here; name a model file or a run folder", root_.string());
  }
  if (!wanted) return kept.back();
  const int64_t nearest = std::ranges::min(kept, {}, [&](int64_t kept_one) {
    return std::max(kept_one, *wanted) - std::min(kept_one, *wanted);
  });
  if (nearest != *wanted) {
    throw UserError("{}: generation {} is not there; the nearest kept is {}", root_.string(),
                    *wanted, nearest);
  }
  return nearest;
}

std::vector<Counters> RunFolder::history() const {
  std::vector<Counters> history;
  read_log(metrics_path(), [&](const Json& line) { history.push_back(counters_in(line.dump())); });
  return history;
}

std::vector<GameStore::Segment> RunFolder::game_segments() const {
  const std::vector<Counters> lines = history();
  return GameStore::segments_in(games_path(), lines.empty() ? 0 : lines.back().games);
}

void RunFolder::set_pinned(int64_t generation, bool pinned) const {
  if (pinned) {
    write_file_atomically(pin_path(generation), "");
  } else {
    remove(pin_path(generation));
  }
}

void RunFolder::save_config(const TrainConfig& config) const {
  const bool is_users = holds_run() && !is_generated_yaml(read_text_file(config_path(), kMegabyte));
  write_file_atomically(is_users ? root_ / "resolved.yaml" : config_path(), config.to_yaml());
  make_folder(root_ / "models");
}

std::optional<Checkpoint> RunFolder::load_checkpoint(const Notify& notify) const {
  const bool has_previous = exists(previous_checkpoint_path());
  if (!exists(checkpoint_path())) {
    if (has_previous) return Checkpoint::load(previous_checkpoint_path());
    if (generations().empty()) return std::nullopt;
    throw UserError("{}: missing, so the run cannot resume; start a new one with --init {}",
                    checkpoint_path().string(), root_.string());
  }
  try {
    return Checkpoint::load(checkpoint_path());
  } catch (const UserError& damage) {
    // Going back would throw away the work of a newer release.
    if (!has_previous || damage.kind() == UserError::Kind::kNewerVersion) throw;
    Checkpoint previous = located(formatted("{}; and the one before it", damage.what()),
                                  [&] { return Checkpoint::load(previous_checkpoint_path()); });
    rename(checkpoint_path(), checkpoint_path().replace_extension("damaged"));
    notify(formatted("{}; going back to generation {}", damage.what(),
                     previous.model.lineage.generation));
    return previous;
  }
}

std::optional<Checkpoint> RunFolder::recover(const Notify& notify) const {
  std::optional<Checkpoint> checkpoint = load_checkpoint(notify);
  if (!checkpoint) return std::nullopt;
  const int64_t generation = checkpoint->model.lineage.generation;
  if (!exists(model_path(generation))) checkpoint->model.save(model_path(generation));
  const std::vector<Counters> lines = history();
  const int64_t logged = lines.empty() ? 0 : lines.back().generation;
  if (logged < generation) append_to_log(metrics_path(), parse_json(checkpoint->metrics));
  if (std::max(logged, generations().back()) > generation) rewind_to(generation);
  bring_events_up_to_date();
  return checkpoint;
}

// A TensorBoard that is open goes on reading the old file, so that is kept where it is right.
void RunFolder::bring_events_up_to_date() const {
  std::string events = tensorboard_header();
  read_log(metrics_path(), [&](const Json& line) { events += tensorboard_event(line); });
  const bool may_hold = exists(events_path()) && file_size(events_path()) <= events.size();
  const std::string old = may_hold ? read_file(events_path(), events.size()) : "";
  if (may_hold && events.starts_with(old)) {
    append_to_file(events_path(), events.substr(old.size()));
  } else {
    write_file_atomically(events_path(), events);
  }
}

// Later generations will be trained again under the same numbers, so their models move aside.
void RunFolder::rewind_to(int64_t generation) const {
  for (const int64_t later : generations()) {
    if (later > generation) rename(model_path(later), model_path(later).string() + ".superseded");
  }
  std::string kept;
  read_log(metrics_path(), [&](const Json& line) {
    if (line.at("generation") <= generation) kept += to_line(line) + '\n';
  });
  write_file_atomically(metrics_path(), kept);
}

void RunFolder::publish(const Checkpoint& checkpoint) const {
  // The new one is whole on disk before the old one is touched.
  const Path next = root_ / "checkpoint-next.safetensors";
  write_file_atomically(next, checkpoint.encode());
  if (exists(checkpoint_path())) rename(checkpoint_path(), previous_checkpoint_path());
  rename(next, checkpoint_path());
  checkpoint.model.save(model_path(checkpoint.model.lineage.generation));
  if (checkpoint.metrics.empty()) {
    bring_events_up_to_date();
    return;
  }
  const Json line = parse_json(checkpoint.metrics);
  append_to_log(metrics_path(), line);
  append_to_file(events_path(), tensorboard_event(line));
}

void RunFolder::thin_models(const RunConfig& config) const {
  const std::vector<int64_t> kept = generations();
  const int64_t stride = kept.empty() ? 1 : config.stride_at(kept.back());
  for (const int64_t generation : kept) {
    if (generation % stride != 0 && generation + config.keep_newest <= kept.back() &&
        !exists(pin_path(generation))) {
      remove(model_path(generation));
    }
  }
}

Path resolve_model_path(const std::string& name) {
  std::error_code unreadable;
  if (std::filesystem::is_directory(name, unreadable)) {
    const RunFolder run(name);
    return run.model_path(run.find_generation(std::nullopt));
  }
  const size_t at = name.rfind('@');
  if (at == std::string::npos || std::filesystem::exists(name, unreadable)) return name;
  const auto generation = parse_number<int64_t>(std::string_view(name).substr(at + 1));
  if (!generation || *generation < 0) {
    throw UserError("{}: no such file, and no generation's number after the @", quote(name));
  }
  const RunFolder run(name.substr(0, at));
  return run.model_path(run.find_generation(generation));
}

}  // namespace ninuki
