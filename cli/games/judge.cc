#include <algorithm>

#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/games_input.h"
#include "cli/inputs/players.h"
#include "core/notation.h"

namespace ninuki {
namespace {

// By column, then by row.
std::vector<std::string> forbidden_names(const Board& board) {
  std::vector<Point> points;
  for (const Point point : board.forbidden_points()) points.push_back(point);
  std::ranges::stable_sort(points, {}, [](Point point) { return point.x(); });
  std::vector<std::string> names;
  names.reserve(points.size());
  for (const Point point : points) names.push_back(to_string(point));
  return names;
}

Json to_json(const Verdict& verdict) {
  const Board& board = verdict.board;
  Json illegal;
  if (verdict.illegal) {
    illegal = {{"ply", verdict.plies + 1},
               {"move", to_string(verdict.illegal->move)},
               {"why", to_string(verdict.illegal->why)}};
  }
  return {{"plies", verdict.plies},
          {"result", to_string(board.outcome().result)},
          {"reason", board.is_over() ? Json(to_string(board.outcome().reason)) : Json()},
          {"pairs", {{"black", board.pairs(Color::kBlack)}, {"white", board.pairs(Color::kWhite)}}},
          {"forbidden", forbidden_names(board)},
          {"illegal", illegal}};
}

std::string in_words(const Verdict& verdict) {
  const Board& board = verdict.board;
  const Outcome outcome = board.outcome();
  std::string words = to_string(board.to_move()) + " to move";
  if (board.is_over()) {
    words = formatted("{}{} ({})", to_string(outcome.result),
                      outcome.result == Result::kDraw ? "" : " wins", to_string(outcome.reason));
  }
  words += formatted(" after {} moves, pairs {}-{}", verdict.plies, board.pairs(Color::kBlack),
                     board.pairs(Color::kWhite));
  if (const auto names = forbidden_names(board); !names.empty())
    words += "; forbidden: " + join(names, " ");
  if (verdict.illegal) {
    words += formatted("; move {}, {}, is illegal ({})", verdict.plies + 1,
                       to_string(verdict.illegal->move), to_string(verdict.illegal->why));
  }
  return words;
}

void run_judge(const Arguments& arguments) {
  const std::string file = arguments.text("FILE").value_or("-");
  std::string output;  // Held for a while, so that a bad line in a small file leaves none.
  bool has_games = false;
  read_records(file, arguments, {}, /*is_game_a_line=*/true, [&](const Record& record) {
    if (!record.error.empty()) throw UserError("{}", record.error);
    const Rules rules = record.rules.value_or(Rules());
    const Board start = record.start == Position()
                            ? starting_game(arguments, rules).board()
                            : located(record.where, [&] { return Board(rules, record.start); });
    const Verdict verdict = judge(start, record.moves);
    output +=
        (arguments.json() ? to_line(to_json(verdict)) : record.where + ": " + in_words(verdict)) +
        '\n';
    if (output.size() > 4 * kMegabyte) std::cout << std::exchange(output, "");
    has_games = true;
  });
  std::cout << output;
  if (!has_games) Console().note("There are no games to judge.");
}

}  // namespace

Command judge_command() {
  return {.name = "judge",
          .summary = "Replay games and give each a verdict",
          .example = "judge games.txt --rules pente",
          .options = {{"FILE", "", "Move lists, PGN or SGF; default: standard input"},
                      position_option()},
          .run = run_judge};
}

}  // namespace ninuki
