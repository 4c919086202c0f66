#include "arena/match/referee.h"

#include "base/format.h"
#include "base/stopwatch.h"
#include "core/notation.h"

namespace ninuki {
namespace {

void take_turn(Game& game, Seat& seat, PlayedGame& record) {
  const int side = index_of(game.board().to_move());
  const Stopwatch watch;
  const Point move = seat.player->choose_move(game, seat.limits);
  const double spent = watch.seconds();
  record.seconds[side] += spent;
  if (std::optional<Clock>& clock = seat.limits.clock) {
    if (spent > clock->remaining) {
      throw Forfeit("time",
                    formatted("it took {:.3f} s with {:.3f} s left", spent, clock->remaining));
    }
    clock->remaining += clock->increment - spent;
    record.clock_seconds[side] += clock->increment;
  }
  const Legality legality = game.board().legality(move);
  if (legality != Legality::kLegal) {
    throw Forfeit("illegal", formatted("it played {} ({})", to_string(move), to_string(legality)));
  }
  game.play(move);
}

}  // namespace

std::optional<PlayedGame> referee_game(const Rules& rules, const Opening& opening,
                                       std::array<Seat, 2> seats, const std::stop_token& stop) {
  Game game(rules);
  game.play(opening);
  PlayedGame record{.opening_moves = static_cast<int>(opening.size())};
  Color acting = Color::kBlack;
  try {
    for (const Color color : kColors) {
      acting = color;
      Seat& seat = seats[index_of(color)];
      seat.limits.stop = stop;
      record.clock_seconds[index_of(color)] = seat.limits.clock.value_or(Clock()).remaining;
      seat.player->start_game(game, seat.limits);
    }
    while (!game.board().is_over() && !stop.stop_requested()) {
      acting = game.board().to_move();
      take_turn(game, seats[index_of(acting)], record);
    }
    record.result = game.board().outcome().result;
    record.reason = to_string(game.board().outcome().reason);
  } catch (const Forfeit& forfeit) {
    record.result = win_for(opponent(acting));
    record.reason = forfeit.reason();
    record.detail = forfeit.what();
  }
  if (stop.stop_requested()) return std::nullopt;
  record.moves = game.moves();
  return record;
}

}  // namespace ninuki
