// Steps are coded depth first, each where it is first met, as answers to these questions:
//
// 1. Is it the step that its parent's twin has here?
// 2. If not, what is its move?
// 3. Has it been met before, and if so which of the steps with that move is it?
// 4. If it is new: which earlier step is its twin, what follows a pass, which defences does it
//    list, and what follows each?
//
// Most are put as a row of guesses, and spelled out only if all are wrong. The writer builds the
// reader's strategy as it goes, so both guess alike. Any change here makes a new format version.

#include "solver/proof/step_packing.h"

#include <algorithm>

#include "solver/proof/step_clues.h"

namespace ninuki {
namespace {

enum Question : uint8_t {
  kIsExpected,
  kIsThisMove,
  kWhichMove,
  kIsUnmet,
  kIsThisStep,
  kDigitsOfAge,
  kIsThisTwin,
  kIsListed,
  kListsMore,
  kWhichDefence,
};

constexpr int kPointDigits = 9;
constexpr int kAgeDigits = 5;
constexpr StepId kUnmet = UINT32_MAX;

// The way to a step from its parent.
struct Edge {
  uint32_t move = kNoPoint;  // The parent's.
  uint32_t defence = kNoPoint;
  StepId expected = kWinAtOnce;   // What the parent's twin has after that defence.
  bool is_in_twin = false;        // Whether it lists that defence.
  StepId otherwise = kWinAtOnce;  // The parent's, once it is known.
  StepId sibling = kWinAtOnce;    // After the parent's previous defence.
  uint32_t hits = 1;              // A bit for each sibling so far: whether it was as expected.
  Clue attacks = 0;               // The winner's moves so far, in any order.
  Clue stones = 0;                // Those of both sides.
  int depth = 0;
};

// Each `wanted` is a step of the source, which a reader has none of. Other ids are of `built`.
class StepCoder {
 public:
  StepCoder(BitCoder& bits, const Strategy& source, Strategy& built, const PackingStart& start)
      : bits_(bits),
        source_(source),
        built_(built),
        met_(source.size() + 1, kUnmet),
        sketch_(start.position, start.winner) {
    for (StepId id = 0; id <= start.shared.count; ++id) {
      if (id < met_.size()) met_[id] = id;
      if (id != kWinAtOnce) memory_.add_use(built[id].move, id);
    }
  }

  StepId code_all(StepId wanted, StepId twin) {
    Edge edge{.expected = twin};
    return code(wanted, edge);
  }

 private:
  // What steps are filed under, both before their move is known and after.
  using PlaceClues = std::array<Clue, 3>;
  using MoveClues = std::array<Clue, 4>;

  StepId code(StepId wanted, Edge& edge) {
    const ForcingPoints forcing = sketch_.forcing_points();
    const PlaceClues place = {clue(1, edge.stones), clue(2, edge.expected, edge.defence),
                              clue(3, edge.sibling, edge.move)};
    const bool is_expected = code_is_expected(wanted, edge, forcing, place);
    const uint32_t move = is_expected ? move_of(built_, edge.expected)
                                      : code_move(move_of(source_, wanted), edge, forcing, place);
    if (move == kNoPoint) return kWinAtOnce;
    const Point point = Point::from_index(static_cast<int>(move));
    const MoveClues with_move = {clue(4, move, edge.move, edge.defence),
                                 clue(5, move, sketch_.lines_through(point)),
                                 clue(6, move, edge.expected), clue(7, move, edge.otherwise)};
    const StepId step =
        is_expected ? edge.expected
                    : code_step(wanted, point, edge, guess_steps(move, edge, place, with_move));
    for (const Clue one : place) memory_.file(one, step);
    for (const Clue one : with_move) memory_.file(one, step);
    memory_.add_use(point, step);
    return step;
  }

  bool code_is_expected(StepId wanted, Edge& edge, const ForcingPoints& forcing,
                        const PlaceClues& place) {
    const bool is_pass = edge.defence == kNoPoint;
    if (edge.expected == kWinAtOnce && !is_pass) return false;
    Clue recalled = 0;
    for (const Clue one : place) {
      const StepId last = memory_.recall(one)[0];
      recalled = clue(recalled, last == kWinAtOnce, last == edge.expected);
    }
    const int kinds = sketch_.kinds_at(move_of(built_, edge.expected), forcing);
    const bool is_expected = bits_.decide(
        kIsExpected, met_[wanted] == edge.expected,
        {clue(forcing.urgency(), kinds, edge.is_in_twin, is_pass), edge.expected, recalled,
         clue(edge.hits % 16, edge.is_in_twin), clue(edge.hits % 4, built_[edge.expected].length)});
    edge.hits = 2 * edge.hits + (is_expected ? 1 : 0);
    return is_expected;
  }

  uint32_t code_move(uint32_t move, const Edge& edge, const ForcingPoints& forcing,
                     const PlaceClues& place) {
    Guesses guesses;
    int source = 0;
    guesses.add(forcing.defence.fives, source++);
    for (const StepId step : {memory_.recall(place[0])[0], memory_.recall(place[1])[0],
                              edge.expected, memory_.recall(place[2])[0], edge.otherwise}) {
      if (step != kWinAtOnce) guesses.add(move_of(built_, step), source);
      ++source;
    }
    guesses.add(forcing.attack.fours, source);
    guesses.add(forcing.attack.captures, source);
    guesses.add(forcing.defence.captures, source);
    guesses.add(kNoPoint, source);
    const int urgency = forcing.urgency();
    for (const auto [guess, sources] : guesses.all()) {
      const int kinds = sketch_.kinds_at(guess, forcing);
      if (kinds == Sketch::kTaken) continue;
      const Clue lines =
          guess == kNoPoint ? 0 : sketch_.lines_through(Point::from_index(static_cast<int>(guess)));
      if (bits_.decide(kIsThisMove, guess == move,
                       {clue(sources, urgency, kinds), clue(guess, lines),
                        clue(guess, edge.move, edge.defence), clue(guess, edge.attacks)})) {
        return guess;
      }
    }
    return code_point(kWhichMove, move, {0, edge.move, edge.attacks}).index();
  }

  Guesses guess_steps(uint32_t move, const Edge& edge, const PlaceClues& place,
                      const MoveClues& with_move) const {
    Guesses guesses;
    int source = 0;
    const auto guess = [&](StepId step) {
      if (move_of(built_, step) == move) guesses.add(step, source);
      ++source;
    };
    guess(edge.expected);
    guess(edge.otherwise);
    for (int rank = 0; rank < StepMemory::kDepth; ++rank) {
      for (const Clue one : place) guess(memory_.recall(one)[rank]);
      for (const Clue one : with_move) guess(memory_.recall(one)[rank]);
    }
    return guesses;
  }

  // Once its move is known.
  StepId code_step(StepId wanted, Point move, const Edge& edge, const Guesses& guesses) {
    const SketchedStone attack = sketch_.attack(move);
    const ForcingPoints forcing = sketch_.forcing_points();
    const int urgency = forcing.urgency();
    if (bits_.decide(kIsUnmet, met_[wanted] == kUnmet,
                     {guesses.all().empty() ? 0 : guesses.all().front().sources,
                      clue(move.index(), edge.move, edge.defence),
                      clue(edge.hits % 8, edge.defence == kNoPoint, urgency)})) {
      const StepId twin = code_guess(kIsThisTwin, best_twin(wanted, guesses), guesses, forcing);
      const StepId step = code_new_step(wanted, move, edge, built_[twin], guesses, forcing);
      if (bits_.is_writing()) met_[wanted] = step;
      return step;
    }
    const StepId guessed = code_guess(kIsThisStep, met_[wanted], guesses, forcing);
    if (guessed != kWinAtOnce) return guessed;
    const uint32_t age = bits_.is_writing() ? memory_.age(move, met_[wanted]) : 1;
    const auto digits =
        static_cast<int>(bits_.number(kDigitsOfAge, std::bit_width(age) - 1, kAgeDigits,
                                      {clue(urgency), clue(move.index(), urgency)}));
    return memory_.used(move, 1U << digits | bits_.plain_number(age, digits));
  }

  // kWinAtOnce if it is none of them.
  StepId code_guess(Question question, StepId step, const Guesses& guesses,
                    const ForcingPoints& forcing) {
    int tried = 0;
    for (const auto [guess, sources] : guesses.all()) {
      if (bits_.decide(question, guess == step,
                       {sources, clue(std::countr_zero(sources), std::popcount(sources), tried),
                        clue(sketch_.misfit(built_, guess, forcing), tried == 0)})) {
        return guess;
      }
      ++tried;
    }
    return kWinAtOnce;
  }

  StepId code_new_step(StepId wanted, Point move, const Edge& from, const Strategy::Step& twin,
                       const Guesses& guesses, const ForcingPoints& forcing) {
    if (from.depth >= kMaxMoves) throw UserError("a line is longer than any game");
    if (++steps_ > kMostStepsRead) throw UserError("it has over {} steps", kMostStepsRead);
    const Strategy::Step& step = source_[wanted];
    Edge edge{.move = static_cast<uint32_t>(move.index()),
              .expected = twin.otherwise,
              .attacks = from.attacks + clue(move.index(), 0),
              .stones = from.stones + clue(move.index(), 0),
              .depth = from.depth + 1};
    const Clue before_defence = edge.stones;
    edge.otherwise = code(step.otherwise, edge);
    const PointSet in_twin = defences_of(twin);
    std::vector<Strategy::Answer> answers;
    for (const Point defence : code_defences(defences_of(step), edge, twin, guesses, forcing)) {
      const SketchedStone stone = sketch_.defend(defence);
      edge.defence = defence.index();
      edge.stones = before_defence + clue(defence.index(), 1);
      edge.expected = twin.after(defence);
      edge.is_in_twin = in_twin.contains(defence);
      edge.sibling = code(step.after(defence), edge);
      answers.push_back({.defence = defence, .next = edge.sibling});
    }
    return built_.add(move, edge.otherwise, std::move(answers));
  }

  PointSet code_defences(const PointSet& wanted, const Edge& edge, const Strategy::Step& twin,
                         const Guesses& guesses, const ForcingPoints& forcing) {
    // The twin, the step after a pass, and the first few steps that might have been the twin.
    std::array<PointSet, 6> hints = {defences_of(twin), points_played_in(built_, edge.otherwise)};
    for (size_t i = 0; i < guesses.all().size() && i + 2 < hints.size(); ++i) {
      hints[i + 2] = defences_of(built_[guesses.all()[i].value]);
    }
    const bool is_four = edge.otherwise == kWinAtOnce;
    PointSet asked = hints[0];
    (asked |= forcing.attack.fives) |= forcing.defence.captures;
    if (!is_four) {
      ((asked |= forcing.defence.fours) |= forcing.attack.fours) |= forcing.attack.captures;
      for (const PointSet& hint : hints) asked |= hint;
    }

    const Clue kind = clue(forcing.urgency(), is_four, twin.length == 0);
    PointSet listed;
    for (const Point point : asked) {
      int votes = 0;
      for (const PointSet& hint : hints) votes = 2 * votes + (hint.contains(point) ? 1 : 0);
      const bool has_same_pass = edge.otherwise == twin.otherwise;
      if (bits_.decide(
              kIsListed, wanted.contains(point),
              {clue(kind, sketch_.kinds_at(point.index(), forcing), votes >> 4, has_same_pass),
               clue(votes, std::min<size_t>(guesses.all().size(), 4), has_same_pass),
               clue(point.index(), edge.otherwise), clue(point.index(), edge.attacks)})) {
        listed.insert(point);
      }
    }
    auto next = wanted.begin();
    for (int last = -1, count = 0;; ++count) {
      while (next != PointSet::end() && (asked.contains(*next) || (*next).index() <= last)) ++next;
      const bool has_more = next != PointSet::end();
      if (!bits_.decide(kListsMore, has_more, {clue(kind, std::min(count, 8))})) return listed;
      const Point point =
          code_point(kWhichDefence, has_more ? (*next).index() : 0, {clue(last), edge.otherwise});
      if (point.index() <= last) throw UserError("a step's defences are out of order");
      last = point.index();
      listed.insert(point);
    }
  }

  Point code_point(Question question, uint32_t index, std::initializer_list<Clue> clues) {
    index = bits_.number(question, index, kPointDigits, clues);
    if (index >= kMaxPoints) throw UserError("a point is off the board");
    return Point::from_index(static_cast<int>(index));
  }

  // The writer's choice, which no reader repeats. The costs are rough.
  StepId best_twin(StepId wanted, const Guesses& guesses) const {
    if (!bits_.is_writing()) return kWinAtOnce;
    const Strategy::Step& step = source_[wanted];
    const auto cost_from = [&](const Strategy::Step& twin) {
      int cost = met_[step.otherwise] == twin.otherwise ? 0 : 3;
      for (const auto& [defence, next] : step.answers) {
        const StepId there = twin.after(defence);
        if (there == met_[next]) continue;
        const int to_change = built_[there].move == source_[next].move ? 2 : 3;
        cost += there == twin.otherwise ? 4 : to_change;
      }
      for (const auto& [defence, next] : twin.answers) {
        cost += step.after(defence) == step.otherwise ? 1 : 0;
      }
      return cost;
    };
    StepId best = kWinAtOnce;
    int least = cost_from(built_[best]) + 2;
    int for_later = 0;
    for (const auto [guess, sources] : guesses.all()) {
      const int cost = cost_from(built_[guess]) + std::exchange(for_later, 1);
      if (cost < least) std::tie(best, least) = std::pair(guess, cost);
    }
    return best;
  }

  static uint32_t move_of(const Strategy& strategy, StepId step) {
    return step == kWinAtOnce ? kNoPoint : strategy[step].move.index();
  }

  BitCoder& bits_;
  const Strategy& source_;
  Strategy& built_;
  std::vector<StepId> met_;  // By step of the source.
  Sketch sketch_;
  StepMemory memory_;
  int steps_ = 0;
};

}  // namespace

std::string pack_steps(const Strategy& strategy, StepId first, const PackingStart& start) {
  Strategy built;
  for (StepId id = 1; id <= start.shared.count; ++id) {
    const Strategy::Step& step = strategy[id];
    built.add(step.move, step.otherwise, {step.answers.begin(), step.answers.end()});
  }
  BitCoder bits;
  StepCoder(bits, strategy, built, start).code_all(first, start.shared.twin);
  return bits.bytes();
}

StepId unpack_steps(Strategy& strategy, std::string_view bytes, const PackingStart& start) {
  BitCoder bits(bytes);
  const StepId first =
      StepCoder(bits, Strategy(), strategy, start).code_all(kWinAtOnce, start.shared.twin);
  if (!bits.is_at_end()) throw UserError("there is more after the last step");
  return first;
}

}  // namespace ninuki
