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

}  // namespace ninuki
