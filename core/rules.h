#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/point.h"

namespace ninuki {

class Fields;

inline constexpr int kMaxPairsToWin = 5;

enum class Ban : uint8_t { kNone, kBlack, kBoth };

// The switches of docs/rules.md. The defaults are the rule set `ninuki`.
struct Rules {
  int size = kMaxSize;
  int pairs_to_win = kMaxPairsToWin;
  bool overline_wins = false;
  bool breakable_five = true;
  Ban double_three_ban = Ban::kBlack;
  bool second_stone_outside = false;
  bool boat_ending = false;
  bool self_capture = false;
  int second_stone_distance = 0;  // With second_stone_outside, where it is not the usual 3.

  // A rule set's name, then any changes to it: "pente" or "ninuki,size=9,pairs_to_win=2".
  static Rules parse(std::string_view text);
  // The shortest text that parses to these rules.
  std::string to_string() const;
  // The rule set whose switches are nearest.
  std::string name() const;

  // The same pair for Ninuki's own files. Version 0.1 stored `boat-pente` for rules without the
  // boat ending, so in a file that name keeps its meaning and the ending is spelled out.
  static Rules from_stored(std::string_view text);
  std::string to_stored() const;

  // How many switches differ.
  int distance_to(const Rules& other) const;
  // Switches that cannot go together are a user error.
  void check() const;
  void declare(Fields& fields);

  // On an even board, the upper right of the four central points.
  Point centre() const { return {size / 2, size / 2}; }
  // In rows or columns from the centre, for Black's second stone.
  int least_second_distance() const {
    if (!second_stone_outside) return 1;
    return second_stone_distance == 0 ? 3 : second_stone_distance;
  }
  bool bans_double_three(Color color) const {
    return double_three_ban == Ban::kBoth ||
           (double_three_ban == Ban::kBlack && color == Color::kBlack);
  }
  bool operator==(const Rules&) const = default;
};

}  // namespace ninuki
