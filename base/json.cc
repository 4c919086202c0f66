#include "base/json.h"

#include <fstream>

#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

bool is_torn(std::string_view last_line) { return !Json::accept(last_line); }

// Leaves the log empty or ending in a line break.
void finish_last_line(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file.seekg(-1, std::ios::end) || file.get() == '\n') return;
  const std::string text = read_file(path);
  const size_t start = text.rfind('\n') + 1;
  if (is_torn(normalize_text(text.substr(start)))) {
    resize_file(path, start);
  } else {
    append_to_file(path, "\n");
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  static constexpr int kDeepest = 16;
  const auto check_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepest) throw UserError("JSON nested more than {} deep", kDeepest);
    return true;
  };
  Json json = Json::parse(text, check_depth, /*allow_exceptions=*/false);
  // The parser would stop at a NUL, and pass over what follows.
  if (json.is_discarded() || text.find('\0') != std::string_view::npos)
    throw UserError("{} is not valid JSON", quote(text));
  return json;
}

std::string to_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double rounded(double number, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(number * scale) / scale + 0.0;  // Adding 0 turns -0 into 0.
}

void read_log(const Path& path, const std::function<void(const Json&)>& visit) {
  if (!exists(path)) return;
  const std::string text = read_text_file(path);
  const std::vector<std::string_view> lines = lines_of(text);
  for (size_t i = 0; i < lines.size(); ++i) {
    if (trim(lines[i]).empty()) continue;
    if (i + 1 == lines.size() && !text.ends_with('\n') && is_torn(lines[i])) return;
    reading_json(formatted("{}:{}", path.string(), i + 1), [&] { visit(parse_json(lines[i])); });
  }
}

void append_to_log(const Path& path, const Json& object) {
  append_all_to_log(path, std::vector<Json>(1, object));
}

void append_all_to_log(const Path& path, const std::vector<Json>& objects) {
  std::string lines;
  for (const Json& object : objects) lines += to_line(object) + '\n';
  finish_last_line(path);
  append_to_file(path, lines);
}

}  // namespace ninuki
