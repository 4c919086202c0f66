#include "arena/gtp/gtp_player.h"

#include <cmath>

#include "arena/gtp/child_process.h"
#include "base/format.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

using Status = ChildProcess::Status;

struct Answer {
  bool is_success = false;
  std::string text;  // Its first line.
};

class GtpPlayer : public Player {
 public:
  GtpPlayer(std::string command, const PlayerSettings& settings)
      : command_(std::move(command)),
        hang_seconds_(settings.hang_seconds),
        sends_time_(settings.sends_time) {}

  ~GtpPlayer() override {
    // Give it a moment to leave by itself.
    const ChildProcess::Deadline moment{.seconds = 0.5};
    if (!process_ || process_->write("quit\n", moment) != Status::kOk) return;
    for (std::string line; process_->read_line(line, moment) == Status::kOk;) {
    }
  }

  void start_game(const Game& game, const Limits& limits) override {
    stop_ = limits.stop;
    if (!process_) process_ = std::make_unique<ChildProcess>(command_);
    const Rules& rules = game.board().rules();
    require(formatted("boardsize {}", rules.size));
    require("clear_board");
    ask("ninuki-rules " + rules.to_string());  // An engine need not know this, nor the time.
    if (sends_time_) tell_time_settings(limits);
    moves_told_ = 0;
    tell_moves(game);
  }

  Point choose_move(const Game& game, const Limits& limits) override {
    tell_moves(game);
    const char color = to_string(game.board().to_move())[0];
    if (sends_time_) tell_time_left(color, limits);
    const double allowed = limits.clock ? limits.clock->remaining : limits.seconds.value_or(0);
    const std::string move = require(formatted("genmove {}", color), allowed);
    ++moves_told_;
    if (lower_case(move) == "resign") throw Forfeit("resigned", "it resigned");
    if (lower_case(move) == "pass") throw Forfeit("illegal", "it passed, and there is no pass");
    if (const auto point = try_parse_point(move)) return *point;
    fail("junk", formatted("its move {} is not a point", quote(move)));
  }

 private:
  // GTP counts whole seconds.
  void tell_time_settings(const Limits& limits) {
    if (limits.clock) {
      ask(formatted("time_settings {} 0 0", std::ceil(limits.clock->remaining)));
    } else if (limits.seconds) {
      ask(formatted("time_settings 0 {} 1", std::ceil(*limits.seconds)));
    }
  }

  void tell_time_left(char color, const Limits& limits) {
    if (limits.clock) {
      ask(formatted("time_left {} {} 0", color, std::floor(limits.clock->remaining)));
    } else if (limits.seconds) {
      ask(formatted("time_left {} {} 1", color, std::ceil(*limits.seconds)));
    }
  }

  void tell_moves(const Game& game) {
    for (; moves_told_ < game.moves().size(); ++moves_told_) {
      const bool is_black = (moves_told_ + index_of(game.start().to_move)) % 2 == 0;
      require(formatted("play {} {}", is_black ? 'b' : 'w', to_string(game.moves()[moves_told_])));
    }
  }

  std::string require(const std::string& command, double allowed_seconds = 0) {
    const Answer answer = ask(command, allowed_seconds);
    if (answer.is_success) return answer.text;
    fail("refused", formatted("it refused {}: {}", quote(command), quote(answer.text)));
  }

  Answer ask(const std::string& command, double allowed_seconds = 0) {
    constexpr int kMostLines = 1000;
    const ChildProcess::Deadline deadline{.seconds = allowed_seconds + hang_seconds_,
                                          .stop = stop_};
    const auto check = [&](Status status) {
      if (status == Status::kLate) {
        fail("hung", formatted("no answer to {} in {:.3g} s", quote(command), deadline.seconds));
      }
      if (status == Status::kClosed) fail("died", "it ended before it answered " + quote(command));
      if (status == Status::kTooLong) fail("junk", "an endless answer to " + quote(command));
    };
    check(process_->write(command + '\n', deadline));
    std::optional<Answer> answer;
    for (int lines = 0;; ++lines) {
      std::string raw;
      check(lines < kMostLines ? process_->read_line(raw, deadline) : Status::kTooLong);
      const std::string_view line = trim(raw);
      if (answer && line.empty()) return *answer;
      if (answer || line.empty()) continue;
      if (line[0] != '=' && line[0] != '?') {
        fail("junk", formatted("it answered {} with {}", quote(command), quote(line)));
      }
      answer = {.is_success = line[0] == '=', .text = std::string(trim(line.substr(1)))};
    }
  }

  [[noreturn]] void fail(const char* reason, const std::string& detail) {
    process_.reset();
    throw Forfeit(reason, detail);
  }

  std::string command_;
  double hang_seconds_;
  bool sends_time_;
  std::stop_token stop_;
  std::unique_ptr<ChildProcess> process_;
  size_t moves_told_ = 0;
};

}  // namespace

std::unique_ptr<Player> make_gtp_player(const std::string& command,
                                        const PlayerSettings& settings) {
  return std::make_unique<GtpPlayer>(command, settings);
}

}  // namespace ninuki
