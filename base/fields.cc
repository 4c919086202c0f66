#include "base/fields.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

template <class Number>
Field number_field(const std::string& key, Number& value, Number low, Number high,
                   const std::string& help) {
  const auto set = [&value, low, high](std::string_view text) {
    const auto number = parse_number<Number>(text);
    if (!number || *number < low || *number > high) {
      throw UserError("{} is not {} from {} to {}", quote(text),
                      std::is_integral_v<Number> ? "a whole number" : "a number", low, high);
    }
    value = *number;
  };
  return {.key = key, .help = help, .set = set, .get = [&value] { return formatted("{}", value); }};
}

std::string last_part(const std::string& key) { return key.substr(key.rfind('.') + 1); }

}  // namespace

Setting Setting::parse(std::string_view text, std::string_view where) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw UserError("{}: {} has no value; write KEY=VALUE", where, quote(text));
  }
  return {.key = lower_case(trim(text.substr(0, equals))),
          .value = std::string(trim(text.substr(equals + 1))),
          .where = std::string(where)};
}

void Fields::add(Field field) {
  field.key.insert(0, prefix_);
  fields_.push_back(std::move(field));
}

void Fields::add(const std::string& key, int& value, int low, int high, const std::string& help) {
  add(number_field(key, value, low, high, help));
}

void Fields::add(const std::string& key, int64_t& value, int64_t low, int64_t high,
                 const std::string& help) {
  add(number_field(key, value, low, high, help));
}

void Fields::add(const std::string& key, double& value, double low, double high,
                 const std::string& help) {
  add(number_field(key, value, low, high, help));
}

void Fields::add(const std::string& key, bool& value, const std::string& help) {
  const auto set = [&value](std::string_view text) {
    value = index_of_choice(text, {"false", "true", "no", "yes", "off", "on"}) % 2 == 1;
  };
  add({.key = key, .help = help, .set = set, .get = [&value] { return formatted("{}", value); }});
}

int Fields::index_of_choice(std::string_view text, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found == names.end()) throw UserError("{} is not one of {}", quote(text), join(names, ", "));
  return static_cast<int>(found - names.begin());
}

void Fields::fix_from(size_t first) {
  for (size_t i = first; i < fields_.size(); ++i) fields_[i].is_fixed = true;
}

void Fields::apply(const std::vector<Setting>& settings) const {
  for (const Setting& setting : settings) {
    const auto is_meant = [&](const Field& field) {
      return setting.key.ends_with('.') ? field.key.starts_with(setting.key)
                                        : field.key == setting.key;
    };
    if (std::ranges::none_of(fields_, is_meant)) refuse_key(setting);
  }
  for (const Field& field : fields_) {
    for (const Setting& setting : settings) {
      if (setting.key != field.key) continue;
      located(setting.where + ": " + field.key, [&] { field.set(setting.value); });
    }
  }
}

void Fields::refuse_key(const Setting& setting) const {
  std::vector<std::string> keys;
  std::vector<std::string> in_section;  // A value was given to a whole section.
  std::vector<std::string> same_name;   // The right key in the wrong section.
  for (const Field& field : fields_) {
    if (field.key + "." == setting.key) {
      throw UserError("{}: {} needs one plain value", setting.where, quote(field.key));
    }
    keys.push_back(field.key);
    if (field.key.starts_with(setting.key + ".")) in_section.push_back(field.key);
    if (last_part(field.key) == last_part(setting.key)) same_name.push_back(field.key);
  }
  if (!in_section.empty()) {
    throw UserError("{}: {} is a section; give the value to one of its keys, such as {}",
                    setting.where, setting.key, in_section.front());
  }
  throw UserError("{}: unknown key {}; did you mean {}?", setting.where, quote(setting.key),
                  nearest_word(setting.key, same_name.empty() ? keys : same_name));
}

}  // namespace ninuki
