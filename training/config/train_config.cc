#include "training/config/train_config.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "base/error.h"
#include "base/yaml.h"

namespace ninuki {
namespace {

constexpr int kVersion = 1;
constexpr int64_t kMostPositions = 1'000'000'000'000;

Fields fields_of(TrainConfig& config) {
  Fields fields;
  const auto check_version = [](std::string_view text) {
    if (text != std::to_string(kVersion)) {
      throw UserError("this program reads configs of version {}; upgrade Ninuki", kVersion);
    }
  };
  fields.add({.key = "version", .help = "Of the config format.", .set = check_version, .get = [] {
                return std::to_string(kVersion);
              }});
  fields.add("device", config.device, device_names(),
             "Where the learner and the tower work: cpu, cuda, or auto for a GPU if there is one.");
  const auto add_section = [&](const char* name, auto& section) {
    fields.section(name);
    section.declare(fields);
  };
  add_section("run", config.run);
  add_section("rules", config.rules);
  add_section("network", config.network);
  add_section("search", config.search);
  add_section("selfplay", config.selfplay);
  add_section("window", config.window);
  add_section("learner", config.learner);
  add_section("rating", config.rating);
  add_section("broker", config.broker);
  return fields;
}

void check_combinations(const TrainConfig& config, const std::vector<Setting>& settings) {
  // The blame goes to whichever of the two keys was set last.
  const auto require = [&](bool holds, const char* first, const char* relation,
                           const char* second) {
    for (const Setting& setting : settings | std::views::reverse) {
      if (holds || (setting.key != first && setting.key != second)) continue;
      throw UserError("{}: {} must {} {}; change one of them", setting.where, first, relation,
                      second);
    }
  };
  const SelfPlayConfig& selfplay = config.selfplay;
  const WindowConfig& window = config.window;
  require(selfplay.first_visits <= selfplay.visits, "selfplay.first_visits", "not exceed",
          "selfplay.visits");
  require(selfplay.empty_board_share + selfplay.uneven_share <= 1, "selfplay.empty_board_share",
          "not exceed 1 minus", "selfplay.uneven_share");
  require(window.min_positions <= window.max_positions, "window.min_positions", "not exceed",
          "window.max_positions");
  require(config.learner.batch <= window.min_positions, "learner.batch", "not exceed",
          "window.min_positions");
  require(config.run.keep_positions == 0 || config.run.keep_positions >= window.max_positions,
          "run.keep_positions", "be 0 or at least", "window.max_positions");
}

}  // namespace

void LearnerConfig::declare(Fields& fields) {
  fields.add("batch", batch, 8, 8192, "Positions in one step.");
  fields.add("reuse", reuse, 0.1, 100.0,
             "Positions trained on for each one played. It paces the steps.");
  fields.add("optimizer", optimizer, {"adamw", "muon"},
             "adamw, or muon for the hidden matrices with adamw for the rest.");
  fields.add("learning_rate", learning_rate, 0.0, 1.0, "The rate at the start.");
  fields.add("decay_steps", decay_steps, 1, 1'000'000'000,
             "The rate is divided by the square root of 1 + steps / decay_steps.");
  fields.add("weight_decay", weight_decay, 0.0, 1.0, "Decoupled, as in AdamW.");
  fields.add("average_steps", average_steps, 1, 1'000'000,
             "Published weights are a moving average over at most this many steps.");
  fields.add("value_weight", value_weight, 0.0, 100.0,
             "The value loss's weight; the policy's is 1.");
  fields.add("value_lambda", value_lambda, 0.0, 1.0,
             "The value target, from 0 (this move's search) to 1 (the game's result).");
  fields.add("prior_weight", prior_weight, 0.0, 1.0,
             "The priors' weight in the policy target. Below 1, moves of equal worth draw level.");
  fields.add("settled_weight", settled_weight, 0.01, 1.0,
             "How often a position that short tactics decide is drawn, beside the others.");
}

void WindowConfig::declare(Fields& fields) {
  fields.add("min_positions", min_positions, 8, 100'000'000,
             "The replay window's size at the start.");
  fields.add("share", share, 0.0, 1.0, "It grows by this share of all the positions played.");
  fields.add("max_positions", max_positions, 8, 100'000'000,
             "And stops here. A million positions take about 60 MB.");
}

int64_t WindowConfig::capacity_after(int64_t positions) const {
  return std::min(max_positions,
                  min_positions + static_cast<int64_t>(share * static_cast<double>(positions)));
}

void RunConfig::declare(Fields& fields) {
  const size_t first = fields.all().size();
  fields.add("seed", seed, 0, std::numeric_limits<int64_t>::max(),
             "With one thread, the same seed trains the same weights.");
  fields.fix_from(first);
  fields.add("minutes", minutes, 0.0, 1e7, "How long to train, unless --minutes or --until says.");
  fields.add("generation_positions", generation_positions, 100, kMostPositions,
             "Positions between one published model and the next; fewer early on.");
  fields.add("keep_every", keep_every, 1, 1'000'000, "Every Nth generation is kept, and rated.");
  fields.add("keep_most", keep_most, 2, 1'000'000,
             "When that makes more than so many, N doubles, and every other one is deleted.");
  fields.add("keep_newest", keep_newest, 1, 1'000'000, "So many of the newest are kept too.");
  fields.add("keep_positions", keep_positions, 0, kMostPositions,
             "Stored games older than this many positions are deleted; 0 keeps all.");
}

int64_t RunConfig::stride_at(int64_t generation) const {
  int64_t stride = keep_every;
  while (generation / stride >= keep_most) stride *= 2;
  return stride;
}

void RatingConfig::declare(Fields& fields) {
  fields.add("cpu_share", cpu_share, 0.0, 0.5,
             "The most CPU time that rating the checkpoints may take; 0 turns it off.");
  fields.add("visits", visits, 1, 1'000'000, "Playouts a move in rating games.");
}

void BrokerConfig::declare(Fields& fields) {
  fields.add("surplus", surplus, {"deeper", "less-reuse", "pause"},
             "What workers who outrun the learner buy: deeper (searches), less-reuse or pause.");
  fields.add("local_games", local_games,
             "The learner's machine plays too, when it has time to spare.");
}

TrainConfig TrainConfig::parse(const std::string& yaml, const std::string& name,
                               const std::vector<Setting>& overrides) {
  std::vector<Setting> settings = parse_yaml_settings(yaml, name);
  if (settings.empty()) throw UserError("{}: no keys; for the defaults, train `quick`", name);
  if (std::ranges::count(overrides, "rules.name", &Setting::key) > 0) {
    // A rule set named on the command line replaces the file's switches too, and the usual size.
    std::erase_if(settings, [](const Setting& setting) {
      constexpr std::array kNoSwitches = {"rules.name", "rules.size", "rules.pairs_to_win"};
      if (setting.key == "rules.size" && setting.value == std::to_string(kMaxSize)) return true;
      return setting.key.starts_with("rules.") && std::ranges::count(kNoSwitches, setting.key) == 0;
    });
  }
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  TrainConfig config;
  fields_of(config).apply(settings);
  located(name, [&] { config.rules.check(); });
  check_combinations(config, settings);
  return config;
}

SelfPlayRecipe TrainConfig::recipe() const {
  SelfPlayRecipe recipe{.rules = rules, .search = search, .selfplay = selfplay};
  if (selfplay.openings.empty()) return recipe;
  recipe.openings = std::make_shared<std::vector<Opening>>(
      located("selfplay.openings", [&] { return read_openings(selfplay.openings, rules); }));
  return recipe;
}

std::string TrainConfig::to_yaml() const {
  TrainConfig copy = *this;
  return ninuki::to_yaml(fields_of(copy));
}

std::vector<TrainConfig::Difference> TrainConfig::differences_from(const TrainConfig& other) const {
  TrainConfig ours = *this;
  TrainConfig theirs = other;
  const Fields our_fields = fields_of(ours);
  const Fields their_fields = fields_of(theirs);
  std::vector<Difference> differences;
  for (size_t i = 0; i < our_fields.all().size(); ++i) {
    const Field& field = our_fields.all()[i];
    Difference difference{field.key, field.get(), their_fields.all()[i].get(), field.is_fixed};
    if (difference.ours != difference.theirs) differences.push_back(std::move(difference));
  }
  return differences;
}

}  // namespace ninuki
