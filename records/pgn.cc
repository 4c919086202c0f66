#include "records/pgn.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr std::array<std::string_view, 4> kScores = {"*", "1-0", "0-1", "1/2-1/2"};  // By Result.
constexpr size_t kLineWidth = 79;

// Whether the text has digits where the pattern has 9, and the pattern's other characters.
bool fits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](uint8_t c, char wanted) {
    return wanted == '9' ? std::isdigit(c) != 0 : static_cast<char>(c) == wanted;
  });
}

std::string american_date(std::string_view date) {
  if (!fits(date, "9999-99-99")) return std::string(date);
  return formatted("{}/{}/{}", date.substr(5, 2), date.substr(8), date.substr(0, 4));
}

std::string unescaped(std::string_view value) {
  std::string text;
  for (size_t at = 0; at < value.size(); ++at) {
    if (value.substr(at, 2) == "\\\"" || value.substr(at, 2) == "\\\\") ++at;
    text += value[at];
  }
  return text;
}

std::string tag(std::string_view name, std::string_view value) {
  std::string plain_name = printable(name);
  std::ranges::replace(plain_name, '"', '\'');
  std::string line = formatted("[{} \"", plain_name);
  for (const char c : printable(value)) {
    if (c == '"' || c == '\\') line += '\\';
    line += c;
  }
  return line + "\"]\n";
}

// "boat-pente" as the site writes it: "Boat-Pente".
std::string variant_name(const Rules& rules) {
  std::string name = rules.to_string();
  for (size_t at = 0; at < rules.name().size(); ++at) {
    if (at == 0 || name[at - 1] == '-') name[at] = static_cast<char>(std::toupper(name[at]));
  }
  return name;
}

// False if it is no tag of a player's, or no number where a rating should be.
bool read_player_tag(const std::string& name, const std::string& value, Record& record) {
  for (int side = 0; side < 2; ++side) {
    RecordedPlayer& player = record.players[side];
    if (name == formatted("player {} name", side + 1)) {
      player.name = value;
      return true;
    }
    if (name == formatted("player {} rating", side + 1)) {
      player.rating = parse_number<int>(value);
      return player.rating.has_value();
    }
  }
  return false;
}

bool describes_the_game(const std::string& tag_line) {
  try {
    Record trial;
    PgnTags().read(trim(tag_line), trial, {});
    return trial.tags.empty();
  } catch (const UserError&) {
    return true;
  }
}

// A tag that we only carry along must not be read back as the rules, a player or the result.
std::string other_tag(const std::string& name, const std::string& value) {
  return tag(describes_the_game(tag(name, value)) ? "Other " + name : name, value);
}

}  // namespace

Result result_to_write(const Record& record) {
  return record.result == Result::kOngoing ? record.result_of(record.replay()) : record.result;
}

std::string iso_date(std::string_view date) {
  if (fits(date, "99/99/9999")) {
    return formatted("{}-{}-{}", date.substr(6), date.substr(0, 2), date.substr(3, 2));
  }
  std::string text(date);
  if (fits(date, "9999.99.99")) std::ranges::replace(text, '.', '-');
  return text;
}

std::optional<Result> result_of_score(std::string_view word) {
  if (word == "0-0") return Result::kDraw;
  if (word == "?") return Result::kOngoing;
  const auto number = std::ranges::find(kScores, word) - kScores.begin();
  return number < std::ssize(kScores) ? std::optional(static_cast<Result>(number)) : std::nullopt;
}

void read_variant(std::string_view variant, const ReadOptions& options, Record& record) {
  std::string name = lower_case(trim(variant));
  std::replace(name.begin(), std::ranges::find(name, ','), ' ', '-');
  for (const std::string_view pace : {"speed-", "turn-based-"}) {
    if (name.starts_with(pace)) name.erase(0, pace.size());
  }
  if (name == "ninuki-renju") name = "ninuki";
  try {
    record.rules = Rules::parse(name);
    record.size = record.rules->size;
  } catch (const UserError& error) {
    if (!options.overrides_rules) {
      throw UserError("a variant that we do not play: {}; --rules reads it as one of those",
                      error.what());
    }
    record.foreign_rules = variant;
  }
}

void allow_for_unrated(Record& record) {
  if (!record.rules || !record.rules->second_stone_outside || record.start != Position()) return;
  const auto first_three = std::span(record.moves).first(std::min<size_t>(record.moves.size(), 3));
  const Verdict verdict = judge(Board(*record.rules), first_three);
  if (verdict.plies == 2 && verdict.illegal && record.rules->second_stone_distance == 0) {
    record.rules->second_stone_outside = false;
  }
}

void PgnTags::finish(Record& record) const {
  const bool black_starts = record.rules && !record.rules->name().ends_with("pente");
  for (int side = 0; side < 2; ++side) {
    const RecordedPlayer& named = white_and_black_[black_starts ? 1 - side : side];
    RecordedPlayer& player = record.players[side];
    if (player.name.empty()) player.name = named.name;
    if (!player.rating) player.rating = named.rating;
  }
  if (is_unrated_) allow_for_unrated(record);
}

void PgnTags::read(std::string_view line, Record& record, const ReadOptions& options) {
  const size_t open = line.find('"');
  const size_t close = line.rfind('"');
  if (open == close || !line.ends_with(']')) {
    throw UserError("{} is not a tag; write [Name \"value\"]", quote(line));
  }
  const std::string_view written_name = trim(line.substr(1, open - 1));
  const std::string name = lower_case(written_name);
  const std::string value = unescaped(trim(line.substr(open + 1, close - open - 1)));
  RecordedPlayer& by_color = white_and_black_[name.starts_with("white") ? 0 : 1];
  const bool is_rating =
      name == "whiterating" || name == "blackrating" || name == "whiteelo" || name == "blackelo";
  if (name == "rated") is_unrated_ = lower_case(value).starts_with('n');
  if (name == "game" || (name == "gametype" && !record.rules)) {
    read_variant(value, options, record);
  } else if (name == "white" || name == "black") {
    by_color.name = value;
  } else if (is_rating && parse_number<int>(value)) {
    by_color.rating = parse_number<int>(value);
  } else if (name == "position") {
    record.start = parse_position(value, record.size.value_or(kMaxSize));
  } else if (name == "result") {
    record.result = result_of_score(value).value_or(Result::kOngoing);
  } else if (name == "date") {
    record.date = iso_date(value);
  } else if (!read_player_tag(name, value, record)) {
    record.tags.emplace_back(written_name, value);
  }
}

std::string write_pgn(const Record& record) {
  const Game game = record.replay();
  const Rules& rules = game.board().rules();
  std::string text = tag("Game", variant_name(rules));
  if (record.start != Position()) text += tag("Position", position_text(record.start, rules.size));
  if (!record.date.empty()) text += tag("Date", american_date(record.date));
  for (const auto& [name, value] : record.tags) text += other_tag(name, value);
  for (int number = 1; const RecordedPlayer& player : record.players) {
    if (!player.name.empty()) text += tag(formatted("Player {} Name", number), player.name);
    if (player.rating) {
      text += tag(formatted("Player {} Rating", number), std::to_string(*player.rating));
    }
    ++number;
  }
  const Result result = result_to_write(record);
  const std::string score(kScores[static_cast<size_t>(result)]);
  text += tag("Result", score) + '\n';

  size_t line_start = text.size();
  const auto add = [&](const std::string& word) {
    if (text.size() > line_start) {
      text += text.size() - line_start + 1 + word.size() > kLineWidth ? '\n' : ' ';
      if (text.back() == '\n') line_start = text.size();
    }
    text += word;
  };
  for (size_t ply = 0; ply < record.moves.size(); ++ply) {
    add((ply % 2 == 0 ? formatted("{}. ", ply / 2 + 1) : "") + to_string(record.moves[ply]));
  }
  add(score);
  return text + "\n\n";
}

}  // namespace ninuki
