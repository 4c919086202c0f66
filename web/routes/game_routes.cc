#include "analysis/json/json_forms.h"
#include "base/checksum.h"
#include "core/notation.h"
#include "core/transitions.h"
#include "web/routes/requests.h"
#include "web/routes/routes.h"

namespace ninuki {
namespace {

Json names_in(const PointSet& points) {
  Json names = Json::array();
  for (const Point point : points) names.push_back(to_string(point));
  return names;
}

// The stones that a forbidden move would make into threes.
PointSet stones_of_threes(Board board, Point move) {
  const Color mover = board.to_move();
  board.play(move);
  const int threes = board.grid().threes_through(move, mover);
  PointSet stones;
  for (int direction = 0; direction < kDirections; ++direction) {
    for (int steps = -3; steps <= 3; ++steps) {
      const Point stone = shifted(move, direction, steps);
      if (steps == 0 || !stone.is_on_board(board.rules().size)) continue;
      if (!board.grid().has(mover, stone)) continue;
      Grid without = board.grid();
      without.toggle(mover, stone);
      if (without.threes_through(move, mover) < threes) stones.insert(stone);
    }
  }
  return stones;
}

PointSet stones_of_fives(const Board& board, Color owner) {
  PointSet stones;
  board.grid().any_of(Mark::kFive, owner, [&](Point first, int direction) {
    for (int i = 0; i < 5; ++i) stones.insert(shifted(first, direction, i));
    return false;
  });
  return stones;
}

// The winner's, or else those that the side to move must break.
PointSet fives_to_show(const Board& board) {
  if (!board.is_over()) return stones_of_fives(board, opponent(board.to_move()));
  if (board.outcome().reason != Reason::kFive) return {};
  return stones_of_fives(board,
                         board.outcome().result == Result::kBlack ? Color::kBlack : Color::kWhite);
}

PointSet just_captured(Game game) {
  if (game.moves().empty()) return {};
  const Point move = game.moves().back();
  game.undo();
  return captured_by(game.board().position(), move, game.board().rules());
}

// The rows of six or more that the last move made, where those do not win.
PointSet stones_of_overlines(const Game& game) {
  const Board& board = game.board();
  if (game.moves().empty() || board.is_over() || board.rules().overline_wins) return {};
  PointSet stones;
  for (int direction = 0; direction < kDirections; ++direction) {
    PointSet row;
    for (const int side : {1, -1}) {
      for (Point stone = game.moves().back(); stone.is_on_board(board.rules().size) &&
                                              board.grid().has(opponent(board.to_move()), stone);
           stone = shifted(stone, direction, side)) {
        row.insert(stone);
      }
    }
    if (row.size() > 5) stones |= row;
  }
  return stones;
}

// A name for each legal move that is the same in every image of the position, and by every order of
// moves. A browser keeps notes under these.
Json move_keys(const Board& board) {
  Json keys = Json::object();
  for (const Point move : board.legal_moves()) {
    const MoveKey key = MoveKey::of(board, move);
    keys[to_string(move)] = formatted("{}-{}", to_hex(key.position), key.move);
  }
  return {{"keys", keys}};
}

Json describe(const Game& game) {
  const Board& board = game.board();
  const Rules& rules = board.rules();
  const Position position = board.position();
  Json forbidden = Json::object();
  for (const Point point : board.forbidden_points()) {
    forbidden[to_string(point)] = names_in(stones_of_threes(board, point));
  }
  const Outcome outcome = board.outcome();
  return {{"rules", rules.to_string()},
          {"size", rules.size},
          {"pairs_to_win", rules.pairs_to_win},
          {"white_starts", white_starts(rules)},
          {"position", position_text(position, rules.size)},
          {"moves", names_of(game.moves())},
          {"to_move", to_string(board.to_move())},
          {"stones",
           {{"black", names_in(position.stones[0])}, {"white", names_in(position.stones[1])}}},
          {"pairs", {{"black", position.pairs[0]}, {"white", position.pairs[1]}}},
          {"captured", names_in(just_captured(game))},
          {"legal", names_in(board.legal_moves())},
          {"forbidden", forbidden},
          {"five", names_in(fives_to_show(board))},
          {"overline", names_in(stones_of_overlines(game))},
          {"result", to_string(outcome.result)},
          {"reason", board.is_over() ? Json(to_string(outcome.reason)) : Json()}};
}

}  // namespace

void add_game_routes(Routes& routes, const EngineSite& site) {
  routes.answers["position"] = [&site](const Json& request) {
    return describe(game_in(request, site.rules));
  };
  routes.answers["position/keys"] = [&site](const Json& request) {
    return move_keys(game_in(request, site.rules).board());
  };
}

}  // namespace ninuki
