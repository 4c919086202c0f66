#include "core/rules.h"

#include <algorithm>

#include "base/error.h"
#include "base/fields.h"
#include "base/text.h"

namespace ninuki {
namespace {

struct RuleSet {
  std::string_view name;
  Rules rules;
};

constexpr Rules pente(bool breakable_five, bool second_stone_outside) {
  return {.overline_wins = true,
          .breakable_five = breakable_five,
          .double_three_ban = Ban::kNone,
          .second_stone_outside = second_stone_outside};
}

constexpr std::array<RuleSet, 4> kRuleSets = {{{"ninuki", {}},
                                               {"pente", pente(false, true)},
                                               {"open-pente", pente(false, false)},
                                               {"boat-pente", pente(true, true)}}};

const Rules& rule_set_named(std::string_view name) {
  std::vector<std::string> names;
  names.reserve(kRuleSets.size());
  for (const RuleSet& set : kRuleSets) names.emplace_back(set.name);
  return kRuleSets[Fields::index_of_choice(name, names)].rules;
}

// ",key=value" for each key of `rules` that differs from `base`.
std::string differences(Rules rules, Rules base) {
  Fields ours;
  Fields theirs;
  rules.declare(ours);
  base.declare(theirs);
  std::string text;
  for (size_t i = 1; i < ours.all().size(); ++i) {  // The first key is the name.
    const Field& field = ours.all()[i];
    if (field.get() != theirs.all()[i].get()) text += "," + field.key + "=" + field.get();
  }
  return text;
}

}  // namespace

Rules Rules::parse(std::string_view text) {
  const size_t comma = std::min(text.find(','), text.size());
  Rules rules = rule_set_named(trim(text.substr(0, comma)));
  std::vector<Setting> changes;
  for (const std::string_view change : split(text.substr(comma), ",")) {
    changes.push_back(Setting::parse(change, quote(text)));
  }
  Fields fields;
  rules.declare(fields);
  fields.apply(changes);
  return rules;
}

std::string Rules::name() const {
  const auto changes = [this](const RuleSet& set) {
    return std::ranges::count(differences(*this, set.rules), ',');
  };
  return std::string(std::ranges::min(kRuleSets, {}, changes).name);
}

std::string Rules::to_string() const {
  const std::string nearest = name();
  return nearest + differences(*this, rule_set_named(nearest));
}

void Rules::declare(Fields& fields) {
  const auto set_size = [this](std::string_view text) {
    const int number = parse_number<int>(text).value_or(0);
    if (!is_board_size(number)) {
      throw UserError("{} is not an odd number from {} to {}", quote(text), kMinSize, kMaxSize);
    }
    size = number;
  };
  const size_t first = fields.all().size();
  fields.add({.key = "name",
              .help = "ninuki, pente, open-pente or boat-pente. It presets the four switches.",
              .set = [this](std::string_view text) { *this = rule_set_named(text); },
              .get = [this] { return name(); }});
  fields.add({.key = "size",
              .help = "Points along each side of the board: an odd number from 9 to 19.",
              .set = set_size,
              .get = [this] { return std::to_string(size); }});
  fields.add("pairs_to_win", pairs_to_win, 1, kMaxPairsToWin, "Captured pairs that win the game.");
  fields.add("overline_wins", overline_wins, "Switch: six or more in a row count as a five.");
  fields.add("breakable_five", breakable_five,
             "Switch: the opponent has one move to break a five by a capture.");
  fields.add("double_three_ban", double_three_ban, {"none", "black", "both"},
             "Switch: who may not make a double-three (none, black or both).");
  fields.add("second_stone_outside", second_stone_outside,
             "Switch: Black's second stone must be outside the central 5x5.");
  fields.fix_from(first);
}

}  // namespace ninuki
