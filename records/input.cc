#include "records/input.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr size_t kLeastWindow = kMegabyte / 4;

// `held` is what has been read already, from the BOM on.
ByteSource from_utf16(ByteSource source, std::string held, const std::string& name) {
  const size_t high_byte = held[0] == '\xFE' ? 0 : 1;
  return [=, source = std::move(source)]() mutable {
    const std::string chunk = source();
    held += chunk;
    size_t whole = held.size() / 2 * 2;
    // The two halves of a surrogate pair stay together.
    if (!chunk.empty() && whole > 0 && (held[whole - 2 + high_byte] & 0xFC) == 0xD8) whole -= 2;
    const auto text = decoded(held.substr(0, whole), high_byte == 0 ? "UTF-16BE" : "UTF-16LE");
    if (!text) throw UserError("{}: it starts as UTF-16, but is damaged", name);
    held.erase(0, whole);
    return text->empty() && !chunk.empty() ? "\xEF\xBB\xBF" : *text;  // Empty would mean the end.
  };
}

}  // namespace

Input::Input(ByteSource source, std::string_view name) : source_(std::move(source)), name_(name) {
  widen();
  if (!buffer_.starts_with("\xFF\xFE") && !buffer_.starts_with("\xFE\xFF")) return;
  ByteSource rest = std::exchange(has_ended_, false) ? [] { return std::string(); } : source_;
  source_ = from_utf16(std::move(rest), std::exchange(buffer_, ""), name_);
  widen();
}

bool Input::widen() {
  if (has_ended_) return false;
  buffer_.erase(0, std::exchange(start_, 0));
  if (buffer_.size() > kLargestPiece) {
    throw UserError("{}: one line or game is larger than the limit of {} MB", name_,
                    kLargestPiece / kMegabyte);
  }
  for (const size_t goal = std::max(2 * buffer_.size(), kLeastWindow);
       buffer_.size() < goal && !has_ended_;) {
    const std::string chunk = source_();
    buffer_ += chunk;
    has_ended_ = chunk.empty();
  }
  return true;
}

std::optional<std::string> Input::next_line() {
  size_t end = window().find_first_of("\r\n");
  // One byte more shows whether a CR has its LF.
  while ((end == std::string_view::npos || end + 1 == window().size()) && widen()) {
    end = window().find_first_of("\r\n");
  }
  const std::string_view rest = window();
  if (rest.empty()) return std::nullopt;
  end = std::min(end, rest.size());
  pass(std::min(rest.size(), end + (rest.substr(end, 2) == "\r\n" ? 2 : 1)));
  return normalize_text(rest.substr(0, end));
}

}  // namespace ninuki
