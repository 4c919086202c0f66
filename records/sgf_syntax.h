#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ninuki {

struct SgfNode {
  size_t line = 0;
  std::map<std::string, std::vector<std::string>, std::less<>> properties;  // Still escaped.

  // The first value, unescaped.
  std::optional<std::string> text(std::string_view name) const;
  const std::vector<std::string>& values(std::string_view name) const;
};

struct SgfTree {
  std::vector<SgfNode> nodes;
  std::vector<SgfTree> branches;
};

// Reads the game trees of a file one by one. It knows SGF's syntax, and nothing of the game.
class SgfScanner {
 public:
  static constexpr int kDeepest = 500;
  static constexpr int kMostNodes = 1'000'000;

  // `text` is as it was saved, and starts on that line.
  SgfScanner(std::string_view text, size_t line) : text_(text), line_(line) {}

  // Passes over titles and blank lines. False at the end of the text.
  bool find_game();
  // Bad syntax is a user error. `line` then says where, and `skip_game` gets past it. The values
  // come as UTF-8.
  SgfTree read_game();
  void skip_game();
  size_t line();
  size_t bytes_read() const { return at_; }
  // Whether it has looked for more than the text holds, so that a longer one might read otherwise.
  bool has_run_out() const { return has_run_out_; }

 private:
  char peek();
  std::optional<std::string> declared_charset() const;
  SgfTree read_tree(int depth);
  SgfNode read_node();
  std::string read_value();

  std::string_view text_;
  size_t at_ = 0;
  size_t game_start_ = 0;
  int nodes_ = 0;
  size_t counted_up_to_ = 0;
  size_t line_;
  bool has_run_out_ = false;
  // Of the game at hand. A lead byte starts a character whose next byte may look like \ or ].
  std::string charset_;
  std::bitset<256> lead_bytes_;
  bool is_misread_ = false;
};

// Where "(;" first stands, with any white space between the two.
size_t find_sgf_start(std::string_view text, size_t from = 0);
std::string sgf_unescaped(std::string_view value);

}  // namespace ninuki
