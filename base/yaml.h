#pragma once

#include <string>
#include <vector>

#include "base/fields.h"

namespace ninuki {

// The settings of a YAML document whose keys are at the top or in one level of sections.
// `name` is for messages.
std::vector<Setting> parse_yaml_settings(const std::string& text, const std::string& name);

// Every key with its value, under its help text.
std::string to_yaml(const Fields& fields);
// Whether the text has the very form that to_yaml gives, so that rewriting it loses no one's notes.
bool is_generated_yaml(std::string_view text);

}  // namespace ninuki
