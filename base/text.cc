#include "base/text.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <numeric>
#include <sstream>

namespace ninuki {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (c == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

// Emscripten's library has no from_chars for these.
std::optional<double> parse_real(std::string_view text) {
  std::istringstream stream{std::string(text)};
  double number = 0;
  stream >> std::noskipws >> number;
  return !stream.fail() && stream.eof() && !text.starts_with('+') ? std::optional(number)
                                                                  : std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return lines;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::optional<std::string> decoded(std::string_view bytes, const std::string& charset) {
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text;
  std::array<char, 4096> buffer;
  char* in = const_cast<char*>(bytes.data());
  bool is_valid = true;
  for (size_t left = bytes.size(); left > 0 && is_valid;) {
    char* out = buffer.data();
    size_t room = buffer.size();
    is_valid =
        iconv(converter, &in, &left, &out, &room) != static_cast<size_t>(-1) || errno == E2BIG;
    text.append(buffer.data(), out);
  }
  iconv_close(converter);
  return is_valid ? std::optional(std::move(text)) : std::nullopt;
}

std::string normalize_text(std::string_view bytes) {
  // Readers call this for each line and value, and nearly all need nothing done.
  if (std::ranges::all_of(bytes, [](uint8_t c) { return c < 0x80 && c != '\r'; }))
    return std::string(bytes);
  const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::optional<std::string> utf8 =
      is_wide ? decoded(bytes.substr(0, bytes.size() / 2 * 2), "UTF-16") : decoded(bytes, "UTF-8");
  if (!utf8) utf8 = decoded(bytes, "ISO-8859-1");  // SGF's default, in which any bytes are text.
  bytes = utf8.value();
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    size_t used = 1;
    if (bytes.starts_with("\xEF\xBB\xBF")) {  // Joined files have one in the middle too.
      used = 3;
    } else if (bytes.starts_with("\xC2\xA0")) {
      text += ' ';
      used = 2;
    } else if (!bytes.starts_with("\r\n")) {
      text += bytes[0] == '\r' ? '\n' : bytes[0];
    }
    bytes.remove_prefix(used);
  }
  return text;
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 60;
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(shown, is_control, '?');
  return "'" + shown + (text.size() > kLongest ? "...'" : "'");
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, is_control, ' ');
  return shown;
}

std::string csv_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
      escaped += "&#" + std::to_string(c) + ";";
    } else {
      escaped += is_control(c) ? '?' : c;
    }
  }
  return escaped;
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& choices) {
  const std::string wanted = lower_case(word.substr(0, 200));
  return std::ranges::min(choices, {},
                          [&](const std::string& choice) { return edit_distance(wanted, choice); });
}

}  // namespace ninuki
