#include "cli/common/command.h"

#include <filesystem>
#include <limits>

#include "base/error.h"
#include "base/parallel.h"

namespace ninuki {
namespace {

template <class Number>
std::optional<Number> in_range(const std::optional<std::string>& text, std::string_view name,
                               Number low, Number high) {
  if (!text) return std::nullopt;
  Number number{};
  Fields fields;
  fields.add("", number, low, high, "");
  located(name, [&] { fields.all().front().set(*text); });
  return number;
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [option, value] : given_) {
    if (option == name) values.push_back(value);
  }
  return values;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  return has(name) ? std::optional(required(name)) : std::nullopt;
}

std::optional<int64_t> Arguments::integer(std::string_view name, int64_t low, int64_t high) const {
  return in_range(text(name), name, low, high);
}

std::optional<double> Arguments::number(std::string_view name, double low, double high) const {
  return in_range(text(name), name, low, high);
}

std::optional<int> Arguments::choice(std::string_view name,
                                     const std::vector<std::string>& words) const {
  if (!has(name)) return std::nullopt;
  return located(name, [&] { return Fields::index_of_choice(required(name), words); });
}

std::vector<Setting> Arguments::settings(std::string_view name) const {
  std::vector<Setting> settings;
  for (const std::string& text : all(name)) settings.push_back(Setting::parse(text, name));
  return settings;
}

int Arguments::threads() const {
  return static_cast<int>(integer("--threads", 1, kMostThreads).value_or(usable_cores()));
}

uint64_t Arguments::seed() const {
  return integer("--seed", 0, std::numeric_limits<int64_t>::max()).value_or(1);
}

Rules Arguments::rules(const Rules& own) const {
  Rules rules = own;
  if (const auto name = text("--rules"))
    rules = located("--rules", [&] { return Rules::parse(*name); });
  if (const auto size = text("--size")) {
    Fields fields;
    rules.declare(fields);
    fields.apply({{.key = "size", .value = *size, .where = "--size"}});
  }
  return rules;
}

std::unique_ptr<OutputFile> Arguments::output(FileKind kind) const {
  if (!has("--out")) return nullptr;
  std::vector<Path> inputs;
  for (const auto& [option, value] : given_) {
    if (option != "--out" && option != "--to") inputs.emplace_back(value);
  }
  return located("--out",
                 [&] { return std::make_unique<OutputFile>(required("--out"), kind, inputs); });
}

}  // namespace ninuki
