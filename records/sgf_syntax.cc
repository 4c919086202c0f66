#include "records/sgf_syntax.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr std::string_view kSpace = " \t\r\n\v\f";
constexpr size_t kNowhere = std::string_view::npos;

bool is_letter(char c) { return std::isalpha(static_cast<uint8_t>(c)) != 0; }
bool is_lower(char c) { return std::islower(static_cast<uint8_t>(c)) != 0; }

// Old files spell AB as AddBlack.
std::string property_name(std::string_view word) {
  std::string name(word);
  if (!std::ranges::all_of(word, is_lower)) std::erase_if(name, is_lower);
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  return name;
}

// Whether the node that starts the text has a property that only a game's first node may have.
bool starts_a_game(std::string_view text) {
  const std::string node = lower_case(text.substr(0, 200));
  const size_t end = node.find(';', node.find(';') + 1);
  return std::min({node.find("ff["), node.find("gm["), node.find("sz[")}) < end;
}

}  // namespace

size_t find_sgf_start(std::string_view text, size_t from) {
  for (size_t at = text.find('(', from); at != kNowhere; at = text.find('(', at + 1)) {
    const size_t next = text.find_first_not_of(kSpace, at + 1);
    if (next != kNowhere && text[next] == ';') return at;
  }
  return kNowhere;
}

std::string sgf_unescaped(std::string_view value) {
  std::string text;
  for (size_t at = 0; at < value.size(); ++at) {
    const bool is_escaped = value[at] == '\\' && at + 1 < value.size();
    if (is_escaped) ++at;
    if (!is_escaped || value[at] != '\n') text += value[at];
  }
  return text;
}

std::optional<std::string> SgfNode::text(std::string_view name) const {
  return values(name).empty() ? std::nullopt : std::optional(sgf_unescaped(values(name)[0]));
}

const std::vector<std::string>& SgfNode::values(std::string_view name) const {
  static const std::vector<std::string> none;
  const auto found = properties.find(name);
  return found == properties.end() ? none : found->second;
}

size_t SgfScanner::line() {
  const size_t from = std::min(at_, counted_up_to_);
  ptrdiff_t breaks = 0;
  for (size_t at = from; at < std::max(at_, counted_up_to_); ++at) {
    breaks +=
        static_cast<int>(text_[at] == '\n' || (text_[at] == '\r' && text_.substr(at, 2) != "\r\n"));
  }
  line_ += at_ < counted_up_to_ ? -breaks : breaks;
  counted_up_to_ = at_;
  return line_;
}

bool SgfScanner::find_game() {
  const size_t start = std::min(find_sgf_start(text_, at_), text_.size());
  // Nodes outside any game are what is left of one, and must not pass for a title.
  const std::string between = lower_case(text_.substr(at_, start - at_));
  const size_t stray = std::min(between.find(";b["), between.find(";w["));
  game_start_ = at_ = stray == kNowhere ? start : at_ + stray;
  has_run_out_ |= start == text_.size();
  return at_ < text_.size();
}

SgfTree SgfScanner::read_game() {
  nodes_ = 0;
  if (peek() != '(') throw UserError("moves outside any game; a game starts with (;");
  // What is valid UTF-8 is taken for that, since editors change the bytes and leave the CA.
  const std::optional<std::string> charset = declared_charset();
  try {
    SgfTree tree = read_tree(1);
    if (!is_misread_ || !charset) return tree;
  } catch (const UserError&) {
    if (!is_misread_ || !charset) throw;
  }
  at_ = game_start_;
  nodes_ = 0;
  charset_ = *charset;
  if (!decoded("", charset_))
    throw UserError("CA is {}, a charset that we do not know", quote(charset_));
  for (int byte = 0x80; byte <= 0xFF; ++byte) {
    lead_bytes_[byte] = !decoded(std::string(1, static_cast<char>(byte)), charset_);
  }
  return read_tree(1);
}

// Files that claim a national standard hold its Windows superset. UTF-8 and Latin-1 need no second
// reading.
std::optional<std::string> SgfScanner::declared_charset() const {
  static const std::map<std::string, std::string> supersets = {
      {"shift_jis", "CP932"}, {"shift-jis", "CP932"}, {"sjis", "CP932"},   {"windows-31j", "CP932"},
      {"gb2312", "GB18030"},  {"gbk", "GB18030"},     {"euc-kr", "CP949"}, {"big5", "CP950"}};
  const std::string_view rest = text_.substr(game_start_, 4096);
  const std::string_view root = rest.substr(0, find_sgf_start(rest, 1));
  const size_t open = std::min(root.find("CA["), root.find("ca["));
  if (open == kNowhere) return std::nullopt;
  const std::string name = lower_case(trim(root.substr(open + 3, root.find(']', open) - open - 3)));
  if (name.empty() || name.starts_with("utf") || name == "iso-8859-1" || name.ends_with("ascii"))
    return std::nullopt;
  return supersets.contains(name) ? supersets.at(name) : name;
}

void SgfScanner::skip_game() {
  at_ = find_sgf_start(text_, game_start_ + 1);
  while (at_ != kNowhere && !starts_a_game(text_.substr(at_))) at_ = find_sgf_start(text_, at_ + 1);
  at_ = std::min(at_, text_.size());
  has_run_out_ |= at_ == text_.size();
}

// The next character that is not white space, or 0 at the end.
char SgfScanner::peek() {
  at_ = std::min(text_.find_first_not_of(kSpace, at_), text_.size());
  // No-break spaces, and a BOM.
  for (const std::string_view blank : {"\xC2\xA0", "\xA0", "\xEF\xBB\xBF"}) {
    while (text_.substr(at_).starts_with(blank)) {
      at_ = std::min(text_.find_first_not_of(kSpace, at_ + blank.size()), text_.size());
    }
  }
  has_run_out_ |= at_ + 2 >= text_.size();
  return at_ < text_.size() ? text_[at_] : '\0';
}

SgfTree SgfScanner::read_tree(int depth) {
  if (depth > kDeepest) throw UserError("variations nest more than {} deep", kDeepest);
  ++at_;
  SgfTree tree;
  while (peek() == ';') tree.nodes.push_back(read_node());
  if (tree.nodes.empty()) throw UserError("a ; must follow each (");
  while (peek() == '(') tree.branches.push_back(read_tree(depth + 1));
  if (peek() == ')') {
    ++at_;
    return tree;
  }
  if (at_ < text_.size()) throw UserError("{} is not SGF", quote(text_.substr(at_, 12)));
  at_ = game_start_;
  throw UserError("this game is cut short: a ) is missing");
}

SgfNode SgfScanner::read_node() {
  if (++nodes_ > kMostNodes) throw UserError("a game has more than {} nodes", kMostNodes);
  SgfNode node{.line = line()};
  ++at_;
  while (is_letter(peek())) {
    const size_t start = at_;
    while (at_ < text_.size() && is_letter(text_[at_])) ++at_;
    const std::string name = property_name(text_.substr(start, at_ - start));
    if (peek() != '[') throw UserError("the property {} has no [value]", quote(name));
    if (nodes_ > 1 && (name == "FF" || name == "GM" || name == "SZ")) {
      at_ = game_start_;
      throw UserError("this game runs into the next: a ) is missing");
    }
    while (peek() == '[') node.properties[name].push_back(read_value());
  }
  return node;
}

std::string SgfScanner::read_value() {
  for (size_t end = at_ + 1; end < text_.size(); ++end) {
    if (text_[end] == ']') {
      const std::string_view bytes = text_.substr(at_ + 1, end - at_ - 1);
      const bool is_ascii = std::ranges::all_of(bytes, [](uint8_t c) { return c < 0x80; });
      const std::optional<std::string> text =
          is_ascii ? std::string(bytes) : decoded(bytes, charset_.empty() ? "UTF-8" : charset_);
      if (!text && !charset_.empty())
        throw UserError("this text is not in the charset that CA names");
      is_misread_ |= !text;
      at_ = end + 1;
      return normalize_text(text ? *text : bytes);
    }
    if (text_[end] == '\\') ++end;
    if (end < text_.size() && lead_bytes_[static_cast<uint8_t>(text_[end])]) ++end;
  }
  has_run_out_ = is_misread_ = true;
  throw UserError("a [ is never closed");
}

}  // namespace ninuki
