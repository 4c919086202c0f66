#include "base/yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

std::string place(const std::string& name, const YAML::Mark& mark) {
  return formatted("{}:{}", name, std::max(mark.line, 0) + 1);
}

void collect(const YAML::Node& map, const std::string& section, const std::string& name,
             std::vector<Setting>& settings) {
  for (const auto& entry : map) {
    const std::string where = place(name, entry.first.Mark());
    const std::string key = section + lower_case(entry.first.Scalar());
    if (entry.second.IsMap() && section.empty()) {
      collect(entry.second, key + ".", name, settings);
      continue;
    }
    if (entry.second.IsNull() && section.empty()) {
      settings.push_back({.key = key + ".", .where = where});
      continue;
    }
    if (!entry.second.IsScalar()) {
      throw UserError("{}: {} needs one plain value", where, quote(key));
    }
    const auto earlier = std::ranges::find(settings, key, &Setting::key);
    if (earlier != settings.end()) {
      throw UserError("{}: {} is already set at {}; keep one", where, quote(key), earlier->where);
    }
    settings.push_back({.key = key, .value = entry.second.Scalar(), .where = where});
  }
}

// Blanks the lines of prose above the first key, which YAML would refuse.
std::string without_title(const std::string& text) {
  std::string blanked;
  for (const std::string_view line : lines_of(text)) {
    const std::string_view content = line.substr(0, line.find('#'));
    if (content.find(':') != std::string_view::npos)
      return blanked + text.substr(line.data() - text.data());
    if (content.find_first_of("{[=") != std::string_view::npos &&
        content.find_first_not_of("= ") != std::string_view::npos)
      break;
    blanked += '\n';
  }
  return text;
}

// At a stray comma yaml-cpp reads one empty document after another, for ever.
class StallWatch : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos) {
      throw YAML::ParserException(mark, "a stray character");
    }
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& /*value*/) override {}
  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {}
  void OnMapEnd() override {}

 private:
  int last_start_ = -1;
};

std::vector<YAML::Node> documents_in(const std::string& text) {
  std::istringstream stream(text);
  StallWatch watch;
  for (YAML::Parser parser(stream); parser.HandleNextDocument(watch);) {
  }
  return YAML::LoadAll(text);
}

}  // namespace

std::vector<Setting> parse_yaml_settings(const std::string& text, const std::string& name) {
  std::vector<Setting> settings;
  try {
    for (const YAML::Node& document : documents_in(without_title(text))) {
      if (document.IsNull()) continue;
      if (!document.IsMap()) {
        throw UserError("{}: expected lines of `key: value`", place(name, document.Mark()));
      }
      collect(document, "", name, settings);
    }
  } catch (const YAML::Exception& error) {
    throw UserError("{}: not valid YAML: {}; write `key: value`, and indent with spaces",
                    place(name, error.mark), printable(error.msg));
  }
  return settings;
}

std::string to_yaml(const Fields& fields) {
  std::string yaml;
  std::string section;
  for (const Field& field : fields.all()) {
    const size_t start = field.key.find('.') + 1;
    if (field.key.substr(0, start) != section) {
      section = field.key.substr(0, start);
      yaml += formatted("\n{}:\n", section.substr(0, start - 1));
    }
    YAML::Emitter value;
    value << field.get();
    yaml += formatted("{0}# {1}\n{0}{2}: {3}\n", section.empty() ? "" : "  ", field.help,
                      field.key.substr(start), value.c_str());
  }
  return yaml;
}

bool is_generated_yaml(std::string_view text) {
  bool has_help = false;
  for (const std::string_view line : lines_of(text)) {
    const bool is_help = trim(line).starts_with('#');
    const bool is_key = !is_help && !line.empty() && !line.ends_with(':');
    if (is_key != has_help || (is_key && line.find(" #") != std::string_view::npos)) return false;
    has_help = is_help;
  }
  return !has_help && text.starts_with("# Of the config format.\n");
}

}  // namespace ninuki
