#include "solver/proof/checker.h"

namespace ninuki {
namespace {

constexpr float kLightestRemembered = 30;
constexpr size_t kMostRemembered = 500'000;

}  // namespace

ProofCheck Checker::check(const Claim& claim) {
  Zone unused;
  return run(claim, 0, unused);
}

ProofCheck Checker::check_top(StepId step, float heaviest_claim, std::vector<Claim>& rest) {
  heaviest_claim_ = heaviest_claim;
  rest_ = &rest;
  const ProofCheck top = check({.line = {}, .step = step});
  rest_ = nullptr;
  checked_.clear();  // Those rest on the claims.
  return top;
}

ProofCheck Checker::check_passed(StepId step, Zone& zone) {
  return run({.line = {}, .step = step}, 1, zone);
}

ProofCheck Checker::run(const Claim& claim, int passes, Zone& zone) {
  board_ = start_;
  line_ = claim.line;
  for (const Point move : line_) board_.play(move);
  check_ = {};
  if (board_.is_over() || board_.to_move() == winner_
          ? wins(claim.step, passes, zone)
          : answers_all(strategy_[claim.step], passes, zone)) {
    return {.is_valid = true, .defences = check_.defences, .failing_line = {}, .flaw = {}};
  }
  return check_;
}

bool Checker::fail(const char* flaw) {
  check_.flaw = flaw;
  check_.failing_line = line_;
  return false;
}

bool Checker::has_won() {
  return board_.outcome().result == win_for(winner_) || fail("the game ends without a win");
}

bool Checker::wins(StepId step, int passes, Zone& zone) {
  zone.add_after_defence(board_, winner_, passes);
  if (board_.is_over()) return has_won();
  if (wins_at_once(passes, zone)) return true;
  if (step == kWinAtOnce) return fail("it has no answer to the last move");
  const float weight = strategy_[step].weight;
  if (rest_ != nullptr && passes == 0 && weight <= heaviest_claim_) {
    rest_->push_back({.line = line_, .step = step});
    return true;
  }
  if (weight < kLightestRemembered) return wins_by_move(step, passes, zone);

  const uint64_t key = board_.hash() + step;
  Checked here{.step = step, .position = board_.position(), .passes = passes, .zone = {}};
  const auto known = checked_.find(key);
  if (known != checked_.end() && known->second.step == step && known->second.passes >= passes &&
      known->second.position == here.position) {
    zone.add(known->second.zone, passes);
    return true;
  }
  if (!wins_by_move(step, passes, here.zone)) return false;
  zone.add(here.zone, passes);
  if (checked_.size() >= kMostRemembered) checked_.clear();
  checked_.insert_or_assign(key, here);
  return true;
}

// A candidate that it missed could only make it refuse a proof.
bool Checker::wins_at_once(int passes, Zone& zone) {
  const Grid& grid = board_.grid();
  const auto wins_by = [&](Point move, int /*direction*/) {
    if (!board_.is_legal(move)) return false;
    const bool captures = grid.captures_from(move, winner_) != 0;
    {
      const TrialMove trial(board_, move);
      if (board_.outcome().result != win_for(winner_)) return false;
      zone.add_after_attack(board_, captures, passes);
    }
    zone.add_attack(board_, move, passes);
    return true;
  };
  const bool has_five = grid.any(Mark::kFive, winner_);
  const auto wins_by_capture = [&](Point move, int direction) {
    const int pairs = board_.pairs(winner_) + std::popcount(grid.captures_from(move, winner_));
    return (has_five || pairs >= board_.rules().pairs_to_win) && wins_by(move, direction);
  };
  return grid.any_of(Mark::kFivePoint, winner_, wins_by) ||
         grid.any_of(Mark::kCapturePoint, winner_, wins_by_capture) ||
         (has_five && grid.any_of(Mark::kCapturePoint, opponent(winner_), wins_by));
}

bool Checker::wins_by_move(StepId step, int passes, Zone& zone) {
  const Point move = strategy_[step].move;
  line_.push_back(move);
  bool holds = board_.is_legal(move) || fail("the last move is illegal");
  if (holds) {
    const bool captures = board_.grid().captures_from(move, winner_) != 0;
    zone.add_attack(board_, move, passes);
    const TrialMove trial(board_, move);
    zone.add_after_attack(board_, captures, passes);
    holds = board_.is_over() ? has_won() : answers_all(strategy_[step], passes, zone);
  }
  line_.pop_back();
  return holds;
}

bool Checker::answers_all(const Strategy::Step& step, int passes, Zone& zone) {
  for (const Point defence : defences_to_try(step, passes, zone)) {
    if (!defence.is_on_board(board_.rules().size) || !board_.grid().is_empty(defence)) continue;
    if (!board_.is_legal(defence)) {
      zone.add_everything();  // A stray stone might make it legal.
      continue;
    }
    ++check_.defences;
    line_.push_back(defence);
    const TrialMove trial(board_, defence);
    const bool holds = wins(step.after(defence), passes, zone);
    line_.pop_back();
    if (!holds) return false;
  }
  return true;
}

PointSet Checker::defences_to_try(const Strategy::Step& step, int passes, Zone& zone) {
  if (defences_ == Defences::kInBulk && allows_bulk(board_)) {
    PointSet points = board_.grid().points(Mark::kCapturePoint, board_.to_move());
    if (board_.grid().any(Mark::kFive, winner_)) return points;  // Only a capture breaks it.
    const TrialPass pass(board_);
    Zone passed;
    if (wins(step.otherwise, passes + 1, passed) && !passed.is_everything()) {
      zone.add_passed(passed, passes);
      points |= passed.points();
      for (const Strategy::Answer& answer : step.answers) points.insert(answer.defence);
      return points;
    }
  }
  PointSet all;
  for (int index = 0; index < kMaxPoints; ++index) all.insert(Point::from_index(index));
  return all;
}

}  // namespace ninuki
