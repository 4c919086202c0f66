#include "solver/tactics/tactics.h"

namespace ninuki {
namespace {

constexpr int kHere = Grid::kHere;

// Adds the points whose bits are set in a mask over Grid::around.
void insert_around(PointSet& points, Point centre, int direction, uint32_t mask) {
  for (; mask != 0; mask &= mask - 1) {
    points.insert(shifted(centre, direction, std::countr_zero(mask) - kHere));
  }
}

bool takes_last_pair(const Board& board, Point point, Color color) {
  const int taken = std::popcount(board.grid().captures_from(point, color));
  return board.pairs(color) + taken >= board.rules().pairs_to_win;
}

// Whether `holds` for any of the fives that a stone on `point` would be part of.
template <class Predicate>
bool any_five_through(const Grid& grid, Point point, Color color, const Predicate& holds) {
  for (int direction = 0; direction < kDirections; ++direction) {
    if (!grid.is_marked(Mark::kFivePoint, color, point, direction)) continue;
    const uint32_t own = grid.around(point, direction, color).own | 1U << kHere;
    for (int back = 0; back < 5; ++back) {
      if ((own >> (kHere - back) & 31) != 31) continue;
      if (holds(Five{shifted(point, direction, -back), direction})) return true;
    }
  }
  return false;
}

// The ends of the pairs that cross a five: a foe on one end exposes the pair to capture.
void insert_flanks(PointSet& points, const Grid& grid, Five five, Color owner) {
  for (int i = 0; i < five.length; ++i) {
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      if (direction == five.direction) continue;
      const auto [own, foe, empty] = grid.around(five.stone(i), direction, owner);
      const uint32_t pairs = (own & 1U << (kHere - 1)) | (own >> 1 & 1U << kHere);
      // A pair that one of its own stones or the edge backs up cannot be taken.
      const uint32_t open = pairs & ((empty | foe) << 1) & ((empty | foe) >> 2);
      insert_around(points, five.stone(i), direction, ((open >> 1) | (open << 2)) & empty);
    }
  }
}

bool is_in_overline(const Grid& grid, Point stone, Color owner) {
  for (int direction = 0; direction < kDirections; ++direction) {
    const uint32_t own = grid.around(stone, direction, owner).own;
    if (std::countr_one(own >> kHere) + std::countl_one(own << (32 - kHere)) > 5) return true;
  }
  return false;
}

// A last pair that cuts an overline down to a five only draws.
bool may_cut_overline(const Board& board, Point capture, Color color) {
  if (board.rules().overline_wins) return false;
  bool may = false;
  for_each_captured(capture, board.grid().captures_from(capture, color), [&](Point stone) {
    may |= is_in_overline(board.grid(), stone, opponent(color));
  });
  return may;
}

// The points on which a foe's stone could make an overline for the move `threat` to cut.
void insert_overline_gaps(PointSet& points, const Grid& grid, Point threat, Color attacker) {
  constexpr uint32_t kWithinFive = 0x7FFU << (kHere - 5);
  for_each_captured(threat, grid.captures_from(threat, attacker), [&](Point stone) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const auto [own, foe, empty] = grid.around(stone, direction, attacker);
      if (std::popcount(foe & kWithinFive) >= 5) {
        insert_around(points, stone, direction, empty & kWithinFive);
      }
    }
  });
}

// Trying a move is the dear part of tactics, so the plain cases are read off the lines.
bool wins_at_once(Board& board, Point point, bool any_five_stands) {
  const Color mover = board.to_move();
  const Grid& grid = board.grid();
  if (grid.captures_from(point, mover) != 0) {
    const bool may_lose_to_five = any_five_stands && board.rules().boat_ending;
    if (takes_last_pair(board, point, mover) && !may_lose_to_five &&
        !may_cut_overline(board, point, mover)) {
      return true;
    }
  } else if (!any_five_stands) {
    if (board.rules().self_capture && grid.brackets_at(point, mover) != 0) return false;
    return any_five_through(grid, point, mover,
                            [&](Five five) { return board.is_perfect(five, mover); });
  }
  const TrialMove trial(board, point);
  return board.outcome().result == win_for(mover);
}

// The points on which a foe's stone would be captured by the move `threat`.
void insert_baits(PointSet& points, const Grid& grid, Point threat, Color attacker) {
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = grid.around(threat, direction, attacker);
    const uint32_t half_pairs = (foe & (empty >> 1)) | (empty & (foe >> 1));
    const uint32_t closed =
        half_pairs & (((own >> 2) & 1U << (kHere + 1)) | ((own << 1) & 1U << (kHere - 2)));
    insert_around(points, threat, direction, (closed | (closed << 1)) & empty);
  }
}

// Under self-capture: the points on which a foe's stone would put the move `threat` in a bracket.
// If it captures, also those on which the foe gives a pair away, and perhaps the stones that it
// takes.
void insert_bracket_spoilers(PointSet& points, const Board& board, Point threat, Color attacker) {
  const Grid& grid = board.grid();
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto [own, foe, empty] = grid.around(threat, direction, attacker);
    const uint32_t pairs = (own & 1U << (kHere - 1)) | (own >> 1 & 1U << kHere);
    const uint32_t ends = ((pairs & (foe >> 2)) >> 1) | ((pairs & (foe << 1)) << 2);
    insert_around(points, threat, direction, ends & empty);
  }
  if (grid.captures_from(threat, attacker) == 0) return;
  for (const Point point : board.legal_moves()) {
    if (grid.brackets_at(point, opponent(attacker)) != 0) points.insert(point);
  }
}

// Every quiet move that might spoil the attacker's winning move `threat`, and some that do not.
// A stone that neither captures nor makes a five can only take the point, expose the five to
// capture, change what the winning move captures, or put that in an overline.
PointSet spoilers(const Board& board, Point threat, Color attacker) {
  const Rules& rules = board.rules();
  const Grid& grid = board.grid();
  const bool takes_last = takes_last_pair(board, threat, attacker);
  if (takes_last && may_cut_overline(board, threat, attacker)) return board.legal_moves();
  PointSet points;
  points.insert(threat);
  if (takes_last && !rules.overline_wins) insert_overline_gaps(points, grid, threat, attacker);
  if (rules.self_capture) insert_bracket_spoilers(points, board, threat, attacker);
  if (rules.overline_wins && !rules.breakable_five) return points;
  insert_baits(points, grid, threat, attacker);
  if (takes_last || !rules.breakable_five) return points;
  any_five_through(grid, threat, attacker, [&](Five five) {
    insert_flanks(points, grid, board.stones_at_stake(five, attacker), attacker);
    return false;
  });
  return points;
}

// The points from which a stone would threaten to capture a pair.
void insert_capture_threats(PointSet& points, const Board& board) {
  const Grid& grid = board.grid();
  const Color prey = opponent(board.to_move());
  for (int y = 0; y < board.rules().size; ++y) {
    for (uint32_t row = grid.row(y, prey).own; row != 0; row &= row - 1) {
      const Point stone(std::countr_zero(row), y);
#pragma GCC unroll 4
      for (int direction = 0; direction < kDirections; ++direction) {
        const auto [own, foe, empty] = grid.around(stone, direction, prey);
        const uint32_t open_pair = (own >> 1) & (empty << 1) & (empty >> 2) & (1U << kHere);
        insert_around(points, stone, direction, (open_pair >> 1) | (open_pair << 2));
      }
    }
  }
}

}  // namespace

std::optional<Point> winning_move(Board& board) {
  const Color mover = board.to_move();
  const Grid& grid = board.grid();
  const bool has_five = grid.any(Mark::kFive, mover);  // A capture may make it perfect.
  PointSet candidates = grid.points(Mark::kFivePoint, mover);
  grid.any_of(Mark::kCapturePoint, mover, [&](Point point, int) {
    if (has_five || takes_last_pair(board, point, mover)) candidates.insert(point);
    return false;
  });
  // So may a stone on the point from which it could be broken.
  if (has_five) candidates |= grid.points(Mark::kCapturePoint, opponent(mover));
  const bool any_five_stands = has_five || grid.any(Mark::kFive, opponent(mover));
  for (const Point point : candidates) {  // A move that wins is never banned.
    if (wins_at_once(board, point, any_five_stands)) return point;
  }
  return std::nullopt;
}

std::optional<PointSet> reply_candidates(Board& board) {
  const Color defender = board.to_move();
  const Color attacker = opponent(defender);
  const Grid& grid = board.grid();
  PointSet candidates;
  if (!grid.any(Mark::kFive, attacker)) {
    board.switch_sides();
    const std::optional<Point> threat = winning_move(board);
    board.switch_sides();
    if (!threat) return std::nullopt;
    candidates = spoilers(board, *threat, attacker);
    // A five of our own, new or standing, has to be broken before anything else counts.
    candidates |= grid.any(Mark::kFive, defender) ? board.legal_moves()
                                                  : grid.points(Mark::kFivePoint, defender);
  }
  candidates |= grid.points(Mark::kCapturePoint, defender);
  return candidates;
}

bool last_move_loses(Board& board) {
  return board.is_over() ? board.outcome().result == win_for(board.to_move())
                         : winning_move(board).has_value();
}

bool holds_out(Board& board, Point reply) {
  if (!board.is_legal(reply)) return false;
  const TrialMove trial(board, reply);
  return !last_move_loses(board);
}

std::optional<PointSet> forced_replies(Board& board) {
  const std::optional<PointSet> candidates = reply_candidates(board);
  if (!candidates) return std::nullopt;
  PointSet replies;
  for (const Point point : *candidates) {
    if (holds_out(board, point)) replies.insert(point);
  }
  return replies;
}

PointSet last_stand(Board& board) {
  board.switch_sides();
  const std::optional<Point> threat = winning_move(board);
  board.switch_sides();
  if (!threat || !board.is_legal(*threat)) return board.legal_moves();
  PointSet block;
  block.insert(*threat);
  return block;
}

PointSet forcing_candidates(const Board& board) {
  const Color mover = board.to_move();
  const Grid& grid = board.grid();
  const int pairs_to_go = board.rules().pairs_to_win - board.pairs(mover);
  PointSet points = grid.points(Mark::kFourPoint, mover);
  points |= grid.points(Mark::kFivePoint, mover);
  // A capture can reopen a blocked four, or leave the last pair hanging.
  points |= grid.points(Mark::kCapturePoint, mover);
  if (pairs_to_go == 1) insert_capture_threats(points, board);
  return points;
}

}  // namespace ninuki
