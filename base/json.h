#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace ninuki {

using Json = nlohmann::ordered_json;

// Bad syntax, and nesting more than 16 deep, are user errors.
Json parse_json(std::string_view text);
// Without the line break. Bytes that are not UTF-8 become U+FFFD.
std::string to_line(const Json& json);

// For output: no more digits than mean something.
double rounded(double number, int decimals);

// Runs `read`, for which a missing key or a wrong type is the fault of the file at `where`.
template <class Read>
auto reading_json(std::string_view where, const Read& read) {
  try {
    return located(where, read);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw UserError("{}: {}", where, message.substr(message.find(' ') + 1));
  }
}

// A log is a file of JSON objects, one a line, that only grows. A crash may leave half a last
// line: readers pass over it, and the next append replaces it. A missing log is an empty one.
void read_log(const Path& path, const std::function<void(const Json&)>& visit);
void append_to_log(const Path& path, const Json& object);
// Several lines in one write.
void append_all_to_log(const Path& path, const std::vector<Json>& objects);

}  // namespace ninuki
