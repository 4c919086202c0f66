#include "solver/proof/checker.h"

#include <utility>

#include "solver/proof/finishing.h"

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

std::optional<Point> Checker::winning_four() {
  board_ = start_;
  Zone unused;
  const std::optional<Four> four = find_four(0, unused);
  return four ? std::optional(four->move) : std::nullopt;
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
  if (is_left_out(strategy_[step], fours_)) {
    return wins_by_fours(passes, zone) || fail("it has no answer to the last move");
  }
  const float weight = strategy_[step].weight;
  if (rest_ != nullptr && passes == 0 && weight <= heaviest_claim_) {
    rest_->push_back({.line = line_, .step = step});
    return true;
  }
  if (weight < kLightestRemembered) return wins_by_move(strategy_[step], passes, zone);

  const uint64_t key = board_.hash() + step;
  Checked here{.step = step, .position = board_.position(), .passes = passes, .zone = {}};
  const auto known = checked_.find(key);
  if (known != checked_.end() && known->second.step == step && known->second.passes >= passes &&
      known->second.position == here.position) {
    zone.add(known->second.zone, passes);
    return true;
  }
  if (!wins_by_move(strategy_[step], passes, here.zone)) return false;
  zone.add(here.zone, passes);
  if (checked_.size() >= kMostRemembered) checked_.clear();
  checked_.insert_or_assign(key, here);
  return true;
}

bool Checker::wins_at_once(int passes, Zone& zone) {
  return any_winning_point(board_, [&](Point move) {
    if (!board_.is_legal(move)) return false;
    const bool captures = board_.grid().captures_from(move, winner_) != 0;
    {
      const TrialMove trial(board_, move);
      if (board_.outcome().result != win_for(winner_)) return false;
      zone.add_after_attack(board_, captures, passes);
    }
    zone.add_attack(board_, move, passes);
    return true;
  });
}

bool Checker::wins_by_fours(int passes, Zone& zone) {
  if (fours_ == 0) return false;
  // What won after the same attacks, and the same defence or a pass, mostly wins again.
  const auto key_after = [&](int last_move) { return attacks_ * kMaxPoints + last_move; };
  const int here = key_after(line_.empty() ? 0 : line_.back().index());
  std::optional<Four> tried;
  for (const int key : {here, key_after(attacks_ % kMaxPoints)}) {
    const auto known = fours_after_.find(key);
    if (known == fours_after_.end() || tried == known->second) continue;
    const Four four = tried.emplace(known->second);
    if (four.count <= fours_ && is_four(board_, four.move) && wins_by_four(four, passes, zone)) {
      return true;
    }
  }
  const std::optional<Four> found = find_four(passes, zone);
  if (fours_after_.size() >= kMostRemembered) fours_after_.clear();
  if (found) fours_after_[here] = *found;
  return found.has_value();
}

std::optional<Checker::Four> Checker::find_four(int passes, Zone& zone) {
  const PointSet moves = four_candidates(board_);
  for (int count = 1; count <= fours_; ++count) {
    for (const Point move : moves) {
      const Four four{.move = move, .count = count};
      if (may_win_by_fours(board_, move, count) && wins_by_four(four, passes, zone)) return four;
    }
  }
  return std::nullopt;
}

// It is checked as a step that lists nothing. What fails leaves nothing in the zone.
bool Checker::wins_by_four(Four four, int passes, Zone& zone) {
  const int allowed = std::exchange(fours_, four.count - 1);
  Zone own;
  const bool holds = wins_by_move({.move = four.move, .answers = {}}, passes, own);
  fours_ = allowed;
  if (holds) zone.add(own, passes);
  return holds;
}

bool Checker::wins_by_move(const Strategy::Step& step, int passes, Zone& zone) {
  const Point move = step.move;
  line_.push_back(move);
  const int before = std::exchange(attacks_, attacks_ % kMaxPoints * kMaxPoints + move.index());
  bool holds = board_.is_legal(move) || fail("the last move is illegal");
  if (holds) {
    const bool captures = board_.grid().captures_from(move, winner_) != 0;
    zone.add_attack(board_, move, passes);
    const TrialMove trial(board_, move);
    zone.add_after_attack(board_, captures, passes);
    holds = board_.is_over() ? has_won() : answers_all(step, passes, zone);
  }
  attacks_ = before;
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
