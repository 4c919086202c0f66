#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ninuki {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");
// Every line, blank ones too, so that an index gives the line number.
std::vector<std::string_view> lines_of(std::string_view text);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

// As UTF-8, if iconv knows the charset and the bytes are valid in it.
std::optional<std::string> decoded(std::string_view bytes, const std::string& charset);
// Text as editors save it (a BOM, UTF-16, Latin-1, CRLF or CR, no-break spaces) as UTF-8 with LF.
std::string normalize_text(std::string_view bytes);

// Someone else's text, made fit for a one-line message: in quotes, short, no control characters.
std::string quote(std::string_view text);
// On one line, with nothing that a terminal would obey.
std::string printable(std::string_view text);
// One CSV cell that a spreadsheet will not run as a formula.
std::string csv_cell(std::string_view text);
std::string xml_escaped(std::string_view text);

// The choice that is the fewest edits away from `word`.
std::string nearest_word(std::string_view word, const std::vector<std::string>& choices);

// The finite number that is the whole of `text`, if it is one.
std::optional<double> parse_real(std::string_view text);
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if constexpr (std::is_floating_point_v<Number>) {
    return parse_real(text);
  } else {
    Number number{};
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
  }
}

}  // namespace ninuki
