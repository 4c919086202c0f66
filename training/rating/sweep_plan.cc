#include "training/rating/sweep_plan.h"
#include <algorithm>
#include <cctype>
#include "base/text.h"

namespace ninuki {
namespace {

constexpr size_t kMostRuns = 256;

std::vector<std::vector<Setting>> combinations_of(const std::vector<Setting>& varied, int seeds) {
  std::vector<std::vector<Setting>> combinations(1);
  for (const Setting& list : varied) {
    if (list.key.starts_with("rules.") || list.key == "run.seed") {
      throw UserError("{}: {} cannot vary, since all runs play one game on the same seeds",
                      list.where, list.key);
    }
    if (std::ranges::count(varied, list.key, &Setting::key) > 1) {
      throw UserError("{}: {} comes twice; give all its values at once", list.where,
                      quote(list.key));
    }
    std::vector<std::vector<Setting>> longer;
    for (const std::vector<Setting>& combination : combinations) {
      for (const std::string_view value : split(list.value, ",")) {
        longer.push_back(combination);
        longer.back().push_back(
            {.key = list.key, .value = std::string(trim(value)), .where = list.where});
      }
      if (longer.size() * seeds > kMostRuns) {
        throw UserError("{}: a sweep has at most {} runs; take fewer values or seeds", list.where,
                        kMostRuns);
      }
    }
    combinations = std::move(longer);
  }
  if (combinations.size() < 2) {
    throw UserError("--vary: nothing to compare; give two values or more, as in learner.reuse=2,4");
  }
  return combinations;
}

std::string combination_label(const std::vector<Setting>& combination) {
  std::vector<std::string> pieces;
  pieces.reserve(combination.size());
  for (const Setting& setting : combination) pieces.push_back(setting.key + "=" + setting.value);
  return join(pieces, " ");
}

std::string folder_name(std::string label) {
  for (char& c : label) {
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.' && c != '=' && c != '-')
      c = '_';
  }
  return label;
}

// `train` lets a run's keys change, but here that would mix two recipes under one name.
void check_is_own(const RunFolder& run, const TrainConfig& config) {
  if (!run.has_begun()) return;
  for (const TrainConfig::Difference& change : config.differences_from(run.config())) {
    throw UserError("{}: this run has {} = {}, and the sweep {}; choose another --out",
                    run.root().string(), change.key, change.theirs, change.ours);
  }
}

}  // namespace

std::vector<SweepRecipe> plan_sweep(const std::vector<Setting>& varied, int seeds,
                                    const Path& folder, const ConfigWith& config_with) {
  std::vector<SweepRecipe> recipes;
  for (const std::vector<Setting>& combination : combinations_of(varied, seeds)) {
    SweepRecipe recipe{.label = combination_label(combination)};
    TrainConfig config = config_with(combination);
    for (const SweepRecipe& earlier : recipes) {
      if (config.differences_from(earlier.configs[0]).empty() ||
          folder_name(earlier.label) == folder_name(recipe.label)) {
        throw UserError("--vary: {} and {} come to the same", quote(earlier.label),
                        quote(recipe.label));
      }
    }
    for (int seed = 0; seed < seeds; ++seed) {
      if (seed > 0) config.run.seed = config.run.seed % std::numeric_limits<int64_t>::max() + 1;
      recipe.configs.push_back(config);
      recipe.runs.emplace_back(folder / folder_name(recipe.label) /
                               formatted("seed-{}", config.run.seed));
      check_is_own(recipe.runs.back(), config);
    }
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

}  // namespace ninuki
