#include "cli/inputs/config_input.h"

#include "base/text.h"
#include "base/yaml.h"
#include "cli/inputs/players.h"
#include "configs/shipped_configs.h"

namespace ninuki {
namespace {

std::string config_text(const std::string& name) {
  if (std::filesystem::is_regular_file(name)) return read_text_file(name, kMegabyte);
  std::vector<std::string> shipped;
  for (const EmbeddedFile& file : shipped_configs()) {
    shipped.push_back(Path(file.name).stem());
    if (name == file.name || name == shipped.back()) return std::string(file.bytes);
  }
  if (std::filesystem::exists(name)) return read_text_file(name, kMegabyte);
  throw UserError("{}: no such file; give a YAML file, or one of {}", name, join(shipped, ", "));
}

std::vector<Setting> overrides_of(const Arguments& arguments) {
  std::vector<Setting> overrides;
  const std::string rules = arguments.text("--rules").value_or("");
  for (const std::string_view piece : split(rules, ",")) {
    const std::string key = overrides.empty() ? "rules.name=" : "rules.";
    overrides.push_back(Setting::parse(key + std::string(trim(piece)), "--rules"));
  }
  for (const auto& [flag, key] :
       {std::pair("--size", "rules.size"), std::pair("--seed", "run.seed")}) {
    if (const auto value = arguments.text(flag)) overrides.push_back({key, *value, flag});
  }
  for (Setting& setting : arguments.settings("--set")) overrides.push_back(std::move(setting));
  return overrides;
}

// The keys that would give this network.
std::vector<Setting> settings_for(Shape shape, const std::string& where) {
  Fields fields;
  fields.section("network");
  shape.declare(fields);
  std::vector<Setting> settings;
  for (const Field& field : fields.all()) settings.push_back({field.key, field.get(), where});
  return settings;
}

// A tower and a network of patterns want very different recipes, so one never stands in for the
// other.
std::vector<Setting> settings_for_init(Shape shape, const Shape& configured) {
  if (shape.architecture == Architecture::kTower ||
      configured.architecture == Architecture::kTower) {
    shape.architecture = configured.architecture;
  }
  return settings_for(shape, "--init");
}

// The defaults and the shipped configs move on, and a run must still resume by the command that
// began it. So it keeps its own network and ending, in every key that the user has not written.
std::vector<Setting> settings_for_run(const TrainConfig& run, const std::string& text,
                                      const std::string& name) {
  std::vector<Setting> settings = settings_for(run.network, "the run");
  settings.push_back({"rules.boat_ending", formatted("{}", run.rules.boat_ending), "the run"});
  if (std::ranges::count(shipped_configs(), text, &EmbeddedFile::bytes) > 0) return settings;
  for (const Setting& written : parse_yaml_settings(text, name)) {
    std::erase_if(settings, [&](const Setting& setting) { return setting.key == written.key; });
  }
  return settings;
}

}  // namespace

ConfigInput read_config(const Arguments& arguments, const std::optional<TrainConfig>& resumed) {
  const std::string name = arguments.required("CONFIG");
  const std::string text = config_text(name);
  const std::vector<Setting> overrides = overrides_of(arguments);
  ConfigInput input{.config = TrainConfig::parse(text, name, overrides)};
  const Shape configured = input.config.network;
  std::vector<Setting> settings;
  if (resumed) settings = settings_for_run(*resumed, text, name);
  if (const std::optional<std::string> init = arguments.text("--init")) {
    input.init = load_model(init, input.config.rules);
    const auto shape = resumed ? settings_for(resumed->network, "the run")
                               : settings_for_init(input.init->shape, configured);
    settings.insert(settings.end(), shape.begin(), shape.end());
  }
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  input.config = TrainConfig::parse(text, name, settings);
  input.keeps_runs_network = resumed && input.config.network != configured;
  return input;
}

TrainConfig read_config_with(const Arguments& arguments, const std::vector<Setting>& more) {
  const std::string name = arguments.required("CONFIG");
  std::vector<Setting> settings = overrides_of(arguments);
  settings.insert(settings.end(), more.begin(), more.end());
  return TrainConfig::parse(config_text(name), name, settings);
}

Option config_option() {
  return {"CONFIG", "", "A YAML file, or smoke, quick, strong, further, pente, chek-ro or tower",
          Option::Kind::kRequired};
}

Option set_option() {
  return {"--set", "KEY=VALUE", "Change a config key, such as learner.reuse=4",
          Option::Kind::kRepeated};
}

Option init_option() {
  return {"--init", "MODEL", "Start from this model, whatever its size, not random weights"};
}

}  // namespace ninuki
