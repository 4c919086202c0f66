#include "arena/gtp/gtp_analysis.h"

#include <cmath>
#include <ostream>

#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

std::string info_line(const Analysis& analysis) {
  const auto scaled = [](double share) {
    return std::lround(10'000 * std::clamp(share, 0.0, 1.0));
  };
  std::vector<std::string> infos;
  infos.reserve(analysis.moves.size());
  for (const AnalyzedMove& move : analysis.moves) {
    const double rate = win_rate(move.value);
    // As if each visit were a game.
    const double spread = std::sqrt(rate * (1 - rate) / static_cast<double>(move.visits + 1));
    infos.push_back(formatted("info move {} visits {} winrate {} prior {} lcb {} order {} pv {}",
                              to_string(move.move), move.visits, scaled(rate), scaled(move.prior),
                              scaled(rate - 1.96 * spread), infos.size(), to_string(move.line)));
  }
  return join(infos, " ");
}

}  // namespace

AnalysisRequest AnalysisRequest::parse(std::span<const std::string_view> words) {
  AnalysisRequest request;
  if (!words.empty() && !parse_number<double>(words[0]) && lower_case(words[0]) != "interval") {
    request.color = words[0];
    words = words.subspan(1);
  }
  if (words.size() == 2 && lower_case(words[0]) == "interval") words = words.subspan(1);
  const double centiseconds = words.empty() ? 100 : parse_number<double>(words[0]).value_or(-1);
  if (words.size() > 1 || centiseconds < 0) {
    throw UserError("syntax error: lz-analyze takes [COLOUR] [interval] [CENTISECONDS]");
  }
  request.seconds = std::max(0.01, centiseconds / 100);
  return request;
}

AnalysisStream::AnalysisStream(Player& player, const Game& game, double seconds,
                               std::ostream& output)
    : output_(output), thread_([this, &player, &game, seconds](const std::stop_token& stop) {
        const auto report = [this](const Analysis& analysis) {
          if (!analysis.moves.empty()) output_ << info_line(analysis) + '\n' << std::flush;
        };
        try {
          report(
              player.analyze(game, {.stop = stop}, {.report = report, .report_seconds = seconds}));
        } catch (...) {
          failure_ = std::current_exception();
        }
      }) {}

void AnalysisStream::finish() {
  thread_.request_stop();
  thread_.join();
  output_ << '\n' << std::flush;
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace ninuki
