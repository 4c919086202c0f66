#include "base/text.h"
#include "configs/shipped_configs.h"
#include "tests/support/helpers.h"
#include "training/config/train_config.h"

namespace ninuki::testing {
namespace {

TrainConfig parse(const std::string& yaml, const std::vector<Setting>& overrides = {}) {
  return TrainConfig::parse(normalize_text(yaml), "c.yaml", overrides);
}

TEST(Config, AMistakeIsRefusedWithItsLineAndTheRemedy) {
  for (const auto& [text, message] :
       {std::pair(
            "learner:\n  batch: 64\n  lerning_rate: 0.1",
            "c.yaml:3: unknown key 'learner.lerning_rate'; did you mean learner.learning_rate?"),
        {"run:\n  batch: 64", "c.yaml:2: unknown key 'run.batch'; did you mean learner.batch?"},
        {"\nlearner: {batch: many}",
         "c.yaml:2: learner.batch: 'many' is not a whole number from 8"},
        {"learner:\n  batch: [1, 2]", "c.yaml:2: 'learner.batch' needs one plain value"},
        {"learner:\n  reuse: .nan", "c.yaml:2: learner.reuse"},
        {"rules: pente", "c.yaml:1: rules is a section"},
        {"rules:\n  size: 20", "c.yaml:2: rules.size: '20' is not a whole number"},
        {"lerner:\n", "c.yaml:1: unknown key 'lerner.'"},
        {"device:\n", "c.yaml:1: 'device' needs one plain value"},
        {"network:\n  channels: 48", "c.yaml:2: network.channels: '48' is not one of 32, 64"},
        {"run:\n  seed: 1\n  seed: 2", "c.yaml:3: 'run.seed' is already set at c.yaml:2"},
        {"run:\n  seed: 1\n minutes: 2", "c.yaml:3: not valid YAML"},
        {"# nothing yet", "c.yaml: no keys"},
        {"just words", "c.yaml:1: expected lines of"},
        {"version: 2", "c.yaml:1: version: this program reads configs of version 1"},
        {"selfplay:\n  visits: 8\n  first_visits: 9",
         "c.yaml:3: selfplay.first_visits must not exceed selfplay.visits"},
        {"learner:\n  batch: 8000",
         "c.yaml:2: learner.batch must not exceed window.min_positions"}}) {
    EXPECT_THAT(refusal([yaml = std::string(text)] { parse(yaml); }), HasSubstr(message));
  }
}

TEST(Config, ReadsAlikeHoweverItWasSaved) {
  for (const char* yaml :
       {"\xEF\xBB\xBFRules:\r\n\r\n  Name: PENTE\r\n", "My Pente run\n\nrules: {name: 'pente'}",
        "# A note: with a colon\nMy Pente run\n---\nrules.name: pente # why not\n"}) {
    EXPECT_EQ(parse(yaml).rules, Rules::parse("pente")) << yaml;
  }
}

TEST(Config, ASectionMayBeEmpty) {
  EXPECT_TRUE(parse("learner:\n  # batch: 64\nrun:\n").differences_from({}).empty());
}

TEST(Config, ARuleSetOnTheCommandLineBringsItsOwnSize) {
  EXPECT_EQ(parse("rules:\n  size: 19\n", {{"rules.name", "chek-ro", "--rules"}}).rules.size, 14);
}

TEST(Config, SwitchesOutrankTheFilesRuleSetButNotTheCommandLines) {
  const char* yaml = "rules:\n  overline_wins: false\n  size: 9\n  name: pente\n";
  EXPECT_EQ(parse(yaml).rules, Rules::parse("pente,size=9,overline_wins=false"));
  EXPECT_EQ(parse(yaml, {{"rules.name", "boat-pente", "--rules"}}).rules,
            Rules::parse("boat-pente,size=9"));
}

TEST(Config, QuickListsTheDefaults) {
  const std::vector<EmbeddedFile> files = shipped_configs();
  const std::string quick(std::ranges::find(files, "quick.yaml", &EmbeddedFile::name)->bytes);
  const std::string defaults = TrainConfig().to_yaml();
  for (const std::string_view line : lines_of(defaults))
    EXPECT_THAT(quick, HasSubstr(std::string(trim(line)) + "\n"));
}

TEST(Config, EveryShippedOneLoadsExplainsEachKeyAndSurvivesBeingResolved) {
  ASSERT_EQ(shipped_configs().size(), 7);
  for (const EmbeddedFile& file : shipped_configs()) {
    const TrainConfig config = parse(std::string(file.bytes));
    EXPECT_TRUE(parse(config.to_yaml()).differences_from(config).empty()) << file.name;
    const std::vector<std::string_view> lines = lines_of(file.bytes);
    for (size_t i = 1; i < lines.size(); ++i) {
      const bool is_key = lines[i].starts_with("  ") && !trim(lines[i]).starts_with('#');
      EXPECT_TRUE(!is_key || trim(lines[i - 1]).starts_with('#')) << file.name << ": " << lines[i];
    }
  }
}

}  // namespace
}  // namespace ninuki::testing
