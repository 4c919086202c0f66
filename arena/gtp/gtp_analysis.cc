#include "arena/gtp/gtp_analysis.h"

#include <cmath>
#include <ostream>

#include "analysis/wording/calibration.h"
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
    const double rate = calibrated_win_rate(move.value);
    // As if each visit were a game.
    const double spread = std::sqrt(rate * (1 - rate) / static_cast<double>(move.visits + 1));
    // A move that tactics proved has none, and viewers hide a move without visits.
    const int64_t visits = std::max<int64_t>(move.visits, 1);
    infos.push_back(formatted("info move {} visits {} winrate {} prior {} lcb {} order {} pv {}",
                              to_string(move.move), visits, scaled(rate), scaled(move.prior),
                              scaled(rate - 1.96 * spread), infos.size(), to_string(move.line)));
  }
  return join(infos, " ");
}

// Points and rectangles between commas: "K10,A1:C3". A pass or a resignation is no point.
PointSet points_in(std::string_view list) {
  PointSet points;
  for (const std::string_view item : split(list, ",")) {
    if (lower_case(item) == "pass" || lower_case(item) == "resign") continue;
    const size_t colon = item.find(':');
    const Point from = located("syntax error", [&] { return parse_point(item.substr(0, colon)); });
    const Point to = located("syntax error", [&] { return parse_point(item.substr(colon + 1)); });
    for (int x = std::min(from.x(), to.x()); x <= std::max(from.x(), to.x()); ++x) {
      for (int y = std::min(from.y(), to.y()); y <= std::max(from.y(), to.y()); ++y)
        points.insert({x, y});
    }
  }
  return points;
}

}  // namespace

Color parse_gtp_color(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == "b" || lower == "black") return Color::kBlack;
  if (lower == "w" || lower == "white") return Color::kWhite;
  throw UserError("syntax error: {} is not a colour", quote(word));
}

AnalysisRequest AnalysisRequest::parse(std::span<const std::string_view> words,
                                       const Board& board) {
  AnalysisRequest request;
  PointSet allowed;
  bool has_allowed = false;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string word = lower_case(words[at]);
    const bool restricts = word == "allow" || word == "avoid";
    const bool has_three_more = at + 3 < words.size() && parse_number<unsigned>(words[at + 3]);
    if (word == "interval" && at + 1 < words.size()) ++at;
    if (const double centiseconds = parse_number<double>(words[at]).value_or(-1);
        centiseconds >= 0) {
      request.seconds = std::max(0.01, centiseconds / 100);
    } else if (restricts && has_three_more) {
      const PointSet points = points_in(words[at + 2]);
      if (parse_gtp_color(words[at + 1]) == board.to_move() && words[at + 3] != "0") {
        has_allowed |= word == "allow";
        (word == "allow" ? allowed : request.left_out) |= points;
      }
      at += 3;
    } else if (at == 0 && word != "interval" && !restricts) {
      request.color = words[0];
    } else {
      throw UserError(
          "syntax error: lz-analyze takes [COLOUR] [interval] [CENTISECONDS] [allow|avoid COLOUR "
          "POINTS MOVES]");
    }
  }
  for (const Point move : board.legal_moves()) {
    if (has_allowed && !allowed.contains(move)) request.left_out.insert(move);
  }
  return request;
}

AnalysisStream::AnalysisStream(Player& player, const Game& game, const AnalysisRequest& request,
                               std::ostream& output)
    : output_(output), thread_([this, &player, &game, request](const std::stop_token& stop) {
        const auto report = [this](const Analysis& analysis) {
          if (!analysis.moves.empty()) output_ << info_line(analysis) + '\n' << std::flush;
        };
        try {
          report(player.analyze(game, {.stop = stop},
                                {.left_out = request.left_out,
                                 .report = report,
                                 .report_seconds = request.seconds,
                                 .merges_symmetric = request.left_out.empty()}));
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
