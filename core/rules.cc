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

using RuleSets = std::array<RuleSet, 5>;

constexpr Rules pente(Rules changes) {
  changes.overline_wins = true;
  changes.double_three_ban = Ban::kNone;
  return changes;
}

constexpr RuleSets rule_sets(bool boat_ending) {
  return {{{"ninuki", {}},
           {"pente", pente({.breakable_five = false, .second_stone_outside = true})},
           {"open-pente", pente({.breakable_five = false})},
           {"boat-pente", pente({.second_stone_outside = true, .boat_ending = boat_ending})},
           {"chek-ro", pente({.size = 14, .breakable_five = false, .self_capture = true})}}};
}
constexpr RuleSets kRuleSets = rule_sets(true);
constexpr RuleSets kStoredRuleSets = rule_sets(false);

const Rules& rule_set_named(std::string_view name, const RuleSets& sets = kRuleSets) {
  std::vector<std::string> names;
  names.reserve(sets.size());
  for (const RuleSet& set : sets) names.emplace_back(set.name);
  return sets[Fields::index_of_choice(name, names)].rules;
}

const RuleSet& nearest_to(const Rules& rules, const RuleSets& sets) {
  return *std::ranges::min_element(
      sets, {}, [&](const RuleSet& set) { return rules.distance_to(set.rules); });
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

Rules parse_among(std::string_view text, const RuleSets& sets) {
  const size_t comma = std::min(text.find(','), text.size());
  Rules rules = rule_set_named(trim(text.substr(0, comma)), sets);
  std::vector<Setting> changes;
  for (const std::string_view change : split(text.substr(comma), ",")) {
    changes.push_back(Setting::parse(change, quote(text)));
  }
  if (changes.empty()) return rules;
  Fields fields;
  rules.declare(fields);
  fields.apply(changes);
  rules.check();
  return rules;
}

std::string text_among(const Rules& rules, const RuleSets& sets) {
  const RuleSet& set = nearest_to(rules, sets);
  return std::string(set.name) + (rules == set.rules ? "" : differences(rules, set.rules));
}

}  // namespace

Rules Rules::parse(std::string_view text) { return parse_among(text, kRuleSets); }
Rules Rules::from_stored(std::string_view text) { return parse_among(text, kStoredRuleSets); }
std::string Rules::to_string() const { return text_among(*this, kRuleSets); }
std::string Rules::to_stored() const { return text_among(*this, kStoredRuleSets); }
std::string Rules::name() const { return std::string(nearest_to(*this, kRuleSets).name); }

int Rules::distance_to(const Rules& other) const {
  const auto differs = [&](auto member) {
    return static_cast<int>(this->*member != other.*member);
  };
  return differs(&Rules::overline_wins) + differs(&Rules::breakable_five) +
         differs(&Rules::double_three_ban) + differs(&Rules::second_stone_outside) +
         differs(&Rules::boat_ending) + differs(&Rules::self_capture);
}

// A stone that leaves the board could cut its own row down to a five, or open a three, and no
// source says what follows from that.
void Rules::check() const {
  if (second_stone_distance != 0 && !second_stone_outside) {
    throw UserError("second_stone_distance needs second_stone_outside=true");
  }
  if (second_stone_distance > (size - 1) / 2) {
    throw UserError("second_stone_distance={} leaves no point on a board of size {}",
                    second_stone_distance, size);
  }
  if (!self_capture || (overline_wins && !breakable_five && double_three_ban == Ban::kNone)) return;
  throw UserError(
      "self_capture needs overline_wins=true, breakable_five=false and double_three_ban=none");
}

void Rules::declare(Fields& fields) {
  const auto set_size = [this](std::string_view text) {
    const int number = parse_number<int>(text).value_or(0);
    if (!is_board_size(number)) {
      throw UserError("{} is not a whole number from {} to {}", quote(text), kMinSize, kMaxSize);
    }
    size = number;
  };
  // Rules that mean the same must be equal, so what the switch can say is left to it.
  const auto set_distance = [this](std::string_view text) {
    const int number = parse_number<int>(text).value_or(-1);
    if (number < 0 || number > kMaxSize / 2) {
      throw UserError("{} is not a whole number from 0 to {}", quote(text), kMaxSize / 2);
    }
    if (number != 0) second_stone_outside = number > 1;
    second_stone_distance = number == 1 || number == 3 ? 0 : number;
  };
  const size_t first = fields.all().size();
  fields.add(
      {.key = "name",
       .help = "ninuki, pente, open-pente, boat-pente or chek-ro. It presets the other keys.",
       .set = [this](std::string_view text) { *this = rule_set_named(text); },
       .get = [this] { return name(); }});
  fields.add({.key = "size",
              .help = "Points along each side of the board, from 9 to 19.",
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
  fields.add(
      {.key = "second_stone_distance",
       .help = "Its least distance from the centre: 4 is outside 7x7. At 0 the switch decides.",
       .set = set_distance,
       .get = [this] { return std::to_string(second_stone_distance); }});
  fields.add(
      "boat_ending", boat_ending,
      "Switch: a five is as breakable as its whole row, and if it stands it beats the last pair.");
  fields.add("self_capture", self_capture, "Switch: moving into a bracket loses the pair.");
  fields.fix_from(first);
}

}  // namespace ninuki
