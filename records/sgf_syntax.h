#pragma once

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

  explicit SgfScanner(std::string_view text) : text_(text) {}

  // Passes over titles and blank lines. False at the end of the text.
  bool find_game();
  // Bad syntax is a user error. `line` then says where, and `skip_game` gets past it.
  SgfTree read_game();
  void skip_game();
  size_t line();

 private:
  char peek();
  SgfTree read_tree(int depth);
  SgfNode read_node();
  std::string read_value();

  std::string_view text_;
  size_t at_ = 0;
  size_t game_start_ = 0;
  int nodes_ = 0;
  size_t counted_up_to_ = 0;
  size_t line_ = 1;
};

// Where "(;" first stands, with any white space between the two.
size_t find_sgf_start(std::string_view text, size_t from = 0);
std::string sgf_unescaped(std::string_view value);

}  // namespace ninuki
