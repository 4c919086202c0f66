#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <algorithm>

#include "base/random.h"
#include "core/game.h"
#include "core/notation.h"
#include "python/bindings.h"
#include "python/long_work.h"
#include "python/observation.h"

namespace ninuki::python {
namespace {

// Each takes some 6 KB, and 2 KB more for every observation that is kept.
constexpr int64_t kMostGames = 1 << 18;

// Many games that move together. One that ends starts again at once.
class Environment {
 public:
  using Observations = NewArray<int8_t>::Array;
  using Flags = NewArray<bool>::Array;

  Environment(int64_t games, const std::string& rules, uint64_t seed)
      : fresh_(Rules::parse(rules)), random_(seed) {
    check_range("games", games, 1, kMostGames);
    games_.assign(games, fresh_);
  }

  size_t games() const { return games_.size(); }
  int size() const { return fresh_.board().rules().size; }

  std::pair<Observations, Flags> reset() {
    View view = after([&](size_t index) { games_[index] = fresh_; });
    return {view.observations.release(), view.legal.release()};
  }

  std::tuple<Observations, Flags, NewArray<float>::Array, Flags> step(nb::handle actions) {
    const std::vector<Point> moves = legal_moves_of(integers_of(actions, "actions"));
    NewArray<float> rewards({games()});
    NewArray<bool> done({games()});
    View view = after([&](size_t index) {
      Game& game = games_[index];
      const Color mover = game.board().to_move();
      game.play(moves[index]);
      rewards.all()[index] = static_cast<float>(value_for(mover, game.board().outcome().result));
      done.all()[index] = game.board().is_over();
      if (game.board().is_over()) game = fresh_;
    });
    return {view.observations.release(), view.legal.release(), rewards.release(), done.release()};
  }

  NewArray<int64_t>::Array random_actions() {
    const InUse in_use(is_in_use_, "Environment");
    NewArray<int64_t> actions({games()});
    {
      const nb::gil_scoped_release others_may_run;
      for (size_t index = 0; index < games(); ++index) {
        actions.all()[index] = random_action(games_[index].board(), random_);
      }
    }
    return actions.release();
  }

  Game board(int64_t index) {
    const InUse in_use(is_in_use_, "Environment");
    check_range("index", index, 0, std::ssize(games_) - 1);
    return games_[index];
  }

 private:
  struct View {
    NewArray<int8_t> observations;
    NewArray<bool> legal;
  };

  // Each game is changed and then observed, while it is still in the cache.
  template <class Change>
  View after(const Change& change) {
    const InUse in_use(is_in_use_, "Environment");
    const nb::gil_scoped_release others_may_run;
    const auto side = static_cast<size_t>(size());
    View view{NewArray<int8_t>({games(), kPlanes, side, side}),
              NewArray<bool>({games(), side * side})};
    for (size_t index = 0; index < games(); ++index) {
      change(index);
      write_observation(games_[index].board(), view.observations.row(index));
      write_legal_mask(games_[index].board(), view.legal.row(index));
    }
    return view;
  }

  // All are checked before any is played, so that an error leaves every game as it was.
  std::vector<Point> legal_moves_of(const Numbers<int64_t>& actions) {
    const InUse in_use(is_in_use_, "Environment");
    if (actions.shape != std::vector{std::ssize(games_)}) {
      throw UserError("actions: the shape is {}, and must be ({},)", shape_text(actions.shape),
                      games());
    }
    std::vector<Point> moves(games());
    for (size_t index = 0; index < games(); ++index) {
      const int64_t action = actions.values[index];
      const bool is_point = action >= 0 && action < int64_t{size()} * size();
      if (is_point) moves[index] = point_of(static_cast<int>(action), size());
      const Legality legality =
          is_point ? games_[index].board().legality(moves[index]) : Legality::kOffBoard;
      if (legality == Legality::kLegal) continue;
      throw UserError("actions[{}]: {} is illegal ({})", index, action, to_string(legality));
    }
    return moves;
  }

  Game fresh_;
  std::vector<Game> games_;
  Random random_;
  bool is_in_use_ = false;
};

}  // namespace

void bind_environment(nb::module_& module) {
  nb::class_<Environment>(module, "Environment", "Many games that one call moves together.")
      .def(nb::init<int64_t, const std::string&, uint64_t>(), "games"_a, "rules"_a = "ninuki",
           "seed"_a = 1)
      .def("reset", &Environment::reset, "Starts every game again. Returns (observations, legal).")
      .def("step", &Environment::step, "actions"_a.none(),
           "Plays one action in each game. Returns (observations, legal, rewards, done). A reward "
           "is for the side that moved. A game that is done has started again.")
      .def("random_actions", &Environment::random_actions,
           "A legal one for each game, all as likely.")
      .def("board", &Environment::board, "index"_a, "A copy of one game.")
      .def("__len__", &Environment::games)
      .def_prop_ro("size", &Environment::size);
}

}  // namespace ninuki::python
