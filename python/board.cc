#include <nanobind/stl/tuple.h>

#include "base/text.h"
#include "core/game.h"
#include "core/notation.h"
#include "python/bindings.h"
#include "python/observation.h"

namespace ninuki::python {
namespace {

using Move = std::variant<int64_t, std::string>;
using State = std::tuple<std::string, std::string, std::string>;  // Rules, start and moves.

int size_of(const Game& game) { return game.board().rules().size; }

Point point_on(const Game& game, const Move& move) {
  if (const auto* name = std::get_if<std::string>(&move)) return parse_point(trim(*name));
  const int size = size_of(game);
  check_range("action", std::get<int64_t>(move), 0, size * size - 1);
  return point_of(static_cast<int>(std::get<int64_t>(move)), size);
}

template <class Points>
std::vector<std::string> names(const Points& points) {
  std::vector<std::string> all;
  all.reserve(points.size());
  for (const Point point : points) all.push_back(to_string(point));
  return all;
}

Game game_of(const Rules& rules, const std::string& moves,
             const std::optional<std::string>& position) {
  Game game(rules, position ? parse_position(*position, rules.size) : Position());
  game.play(parse_moves(moves, rules.size));
  return game;
}

void bind_moves(nb::class_<Game>& board) {
  board
      .def(
          "play", [](Game& game, const Move& move) { game.play(point_on(game, move)); }, "move"_a,
          "Plays a point such as 'K10', or an action. An illegal move raises ValueError.")
      .def("undo",
           [](Game& game) {
             if (game.moves().empty()) throw UserError("there is no move to take back");
             game.undo();
           })
      .def(
          "is_legal",
          [](const Game& game, const Move& move) {
            return game.board().is_legal(point_on(game, move));
          },
          "move"_a)
      .def("legal_moves", [](const Game& game) { return names(game.board().legal_moves()); })
      .def(
          "forbidden_points",
          [](const Game& game) { return names(game.board().forbidden_points()); },
          "The points that the double-three ban denies to the side to move.")
      .def(
          "action_of",
          [](const Game& game, const std::string& move) {
            const Point point = point_on(game, move);
            if (!point.is_on_board(size_of(game)))
              throw UserError("{} is off the board", to_string(point));
            return action_of(point, size_of(game));
          },
          "move"_a, "row * size + column, counted from 0 at the lower left.")
      .def(
          "move_of",
          [](const Game& game, int64_t action) { return to_string(point_on(game, action)); },
          "action"_a);
}

void bind_state(nb::class_<Game>& board) {
  board.def_prop_ro("rules", [](const Game& game) { return game.board().rules().to_string(); })
      .def_prop_ro("size", size_of)
      .def_prop_ro("moves", [](const Game& game) { return names(game.moves()); })
      .def_prop_ro(
          "to_move", [](const Game& game) { return to_string(game.board().to_move()); },
          "'black' or 'white'.")
      .def_prop_ro(
          "result", [](const Game& game) { return to_string(game.board().outcome().result); },
          "'ongoing', 'black', 'white' or 'draw'.")
      .def_prop_ro(
          "reason",
          [](const Game& game) {
            const Board& now = game.board();
            return now.is_over() ? std::optional(to_string(now.outcome().reason)) : std::nullopt;
          },
          "Why the game ended, or None.")
      .def_prop_ro(
          "pairs",
          [](const Game& game) {
            std::map<std::string, int> pairs;
            for (const Color color : kColors) pairs[to_string(color)] = game.board().pairs(color);
            return pairs;
          },
          "The pairs that 'black' and 'white' have captured.")
      .def_prop_ro(
          "position",
          [](const Game& game) { return position_text(game.board().position(), size_of(game)); },
          "The stones, side to move and pairs, in the one line that `position=` takes.")
      .def(
          "observation",
          [](const Game& game) {
            const auto size = static_cast<size_t>(size_of(game));
            NewArray<int8_t> planes({kPlanes, size, size});
            write_observation(game.board(), planes.all());
            return planes.release();
          },
          "[5, size, size]: the mover's stones, the foe's, whether Black is to move, and the "
          "mover's and the foe's pairs.")
      .def(
          "legal_mask",
          [](const Game& game) {
            const auto size = static_cast<size_t>(size_of(game));
            NewArray<bool> mask({size * size});
            write_legal_mask(game.board(), mask.all());
            return mask.release();
          },
          "Whether each action is legal.");
}

State state_of(const Game& game) {
  return {game.board().rules().to_stored(), position_text(game.start(), size_of(game)),
          to_string(game.moves())};
}

}  // namespace

void bind_board(nb::module_& module) {
  nb::class_<Game> board(module, "Board", "A game in progress, with the moves that led to it.");
  board
      .def(
          "__init__",
          [](Game* game, const std::string& rules, const std::string& moves,
             const std::optional<std::string>& position) {
            new (game) Game(game_of(Rules::parse(rules), moves, position));
          },
          "rules"_a = "ninuki", "moves"_a = "", "position"_a = nb::none(),
          "The arguments are the texts of --rules, --moves and --position.")
      .def("copy", [](const Game& game) { return game; })
      .def("__getstate__", state_of)
      .def("__setstate__",
           [](Game& game, const State& state) {
             const auto& [rules, start, moves] = state;
             new (&game) Game(game_of(Rules::from_stored(rules), moves, start));
           })
      .def("__str__", [](const Game& game) { return diagram(game.board()); })
      .def("__repr__", [](const Game& game) {
        const auto [rules, start, moves] = state_of(game);
        return formatted("Board('{}', '{}'{})", game.board().rules().to_string(), moves,
                         game.start() == Position() ? "" : ", '" + start + "'");
      });
  bind_moves(board);
  bind_state(board);
}

}  // namespace ninuki::python
