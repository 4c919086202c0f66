#pragma once

#include <array>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "arena/gtp/gtp_analysis.h"

namespace ninuki {

// The engine's end of GTP version 2, with GoGui's rules commands and `lz-analyze`.
class GtpServer {
 public:
  // The player must outlive it. A controller's time commands add to `limits`; with neither, it
  // thinks for a second a move.
  GtpServer(Player& player, const Game& start, Limits limits, std::string version);

  // Until `quit`, or the end of the input. Lines above 64 KB are refused.
  void serve(std::istream& input, std::ostream& output);

 private:
  using Arguments = std::span<const std::string_view>;
  struct Command {
    std::optional<size_t> arguments;  // Or any number.
    std::function<std::string(Arguments)> run;
  };
  struct TimeSettings {
    double main = 0;
    double period = 0;
    int stones = 0;  // In each period; 0 for none.
  };

  void add(const std::string& name, std::optional<size_t> arguments, decltype(Command::run) run) {
    commands_[name] = {arguments, std::move(run)};
  }
  void add_session_commands();
  void add_game_commands();
  void add_time_commands();
  void add_rules_commands();
  std::string answer(std::string_view line);
  void new_game(const Rules& rules, const Position& start = {});
  void check_turn(std::string_view color) const;
  std::string generate_move();
  void reset_clocks();
  void charge_clock(Clock& clock, double seconds) const;

  Player& player_;
  Game game_;
  Position first_start_;
  Limits limits_;
  std::string version_;
  std::map<std::string, Command, std::less<>> commands_;
  std::optional<TimeSettings> time_settings_;
  std::array<std::optional<Clock>, 2> clocks_;
  std::optional<AnalysisRequest> analysis_;  // If the last command asked for one.
  bool has_quit_ = false;
};

}  // namespace ninuki
