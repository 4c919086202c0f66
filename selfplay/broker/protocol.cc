#include "selfplay/broker/protocol.h"

#include <map>
#include <random>

#include "base/checksum.h"
#include "base/fields.h"
#include "base/json.h"
#include "base/text.h"
#include "core/game.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr int64_t kLargestNumber = int64_t{1} << 40;

Fields fields_of(SelfPlayRecipe& recipe) {
  Fields fields;
  fields.section("search");
  recipe.search.declare(fields);
  fields.section("selfplay");
  recipe.selfplay.declare(fields);
  return fields;
}

}  // namespace

Connection::Words GameBatch::to_fields() const {
  using std::to_string;
  return {"version", to_string(version),          "worker", worker,
          "number",  to_string(number),           "oldest", to_string(oldest),
          "cpu_ms",  to_string(cpu_milliseconds), "frame",  frame};
}

GameBatch GameBatch::from_fields(const Reply& fields) {
  std::map<std::string_view, std::string_view> values;
  for (size_t i = 0; i + 1 < fields.items.size(); i += 2) {
    values[fields.items[i].text] = fields.items[i + 1].text;
  }
  const auto count = [&](const char* key, int64_t most) {
    const int64_t found = parse_number<int64_t>(values[key]).value_or(-1);
    if (found < 0 || found > most) throw UserError("its {} is missing or malformed", key);
    return found;
  };
  GameBatch batch{.version = static_cast<int>(count("version", 1'000'000)),
                  .worker = std::string(values["worker"])};
  if (batch.worker.size() != 16 ||
      batch.worker.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw UserError("its worker is missing or malformed");
  }
  if (batch.version != kProtocolVersion) return batch;
  batch.number = count("number", kLargestNumber);
  batch.oldest = count("oldest", batch.number);
  batch.cpu_milliseconds = count("cpu_ms", kLargestNumber);
  batch.frame = values["frame"];
  return batch;
}

std::string random_name() {
  std::random_device entropy;
  return to_hex(uint64_t{entropy()} << 32 | entropy());
}

std::string encode_recipe(const SelfPlayRecipe& recipe) {
  SelfPlayRecipe declared = recipe;
  declared.selfplay.openings.clear();
  Json json = {{"rules", recipe.rules.to_stored()}, {"keys", {}}, {"openings", Json::array()}};
  const Fields fields = fields_of(declared);
  for (const Field& field : fields.all()) json["keys"][field.key] = field.get();
  if (recipe.openings) {
    for (const Opening& opening : *recipe.openings) json["openings"].push_back(to_string(opening));
  }
  return to_line(json);
}

SelfPlayRecipe decode_recipe(std::string_view text) {
  return reading_json("the learner's recipe", [&] {
    const Json json = parse_json(text);
    SelfPlayRecipe recipe{.rules = Rules::from_stored(json.at("rules").get<std::string>())};
    std::vector<Setting> settings;
    for (const auto& [key, value] : json.at("keys").items()) {
      settings.push_back({.key = key, .value = value, .where = "is this worker older?"});
    }
    fields_of(recipe).apply(settings);
    auto openings = std::make_shared<std::vector<Opening>>();
    for (const Json& line : json.at("openings")) {
      Game game(recipe.rules);
      game.play(parse_moves(line.get<std::string>(), recipe.rules.size));
      if (game.board().is_over()) throw UserError("an opening ends the game");
      openings->push_back(game.moves());
    }
    if (!openings->empty()) recipe.openings = std::move(openings);
    return recipe;
  });
}

}  // namespace ninuki
