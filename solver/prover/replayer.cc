#include "solver/prover/replayer.h"

#include <algorithm>
#include <cmath>

#include "base/random.h"
#include "solver/tactics/tactics.h"
#include "solver/tactics/vcf.h"

namespace ninuki {
namespace {

constexpr size_t kWinSlots = size_t{1} << 19;
constexpr size_t kKillerSlots = size_t{1} << 18;
constexpr size_t kReplaySlots = size_t{1} << 16;
constexpr size_t kRefutationSlots = size_t{1} << 16;
constexpr int kForcingBudget = 15;
// Lighter steps are quicker to follow than to look up, or to look for something better.
constexpr float kLight = 15;
// Mending can make far more of a hint than it was, and no job may hang on that.
constexpr float kLeastAllowance = 1e6;  // About a second.
constexpr float kMostAllowance = 1e8;
constexpr float kAllowancePerWeight = 20;

std::array<uint64_t, 2> killer_keys(const Board& board, Point attack, Point defence) {
  uint64_t stones = Random(defence.index()).next();
  for (int y = 0; y < board.rules().size; ++y) {
    stones = Random(stones, board.grid().row(y, board.to_move()).own).next();
  }
  return {Random(attack.index(), defence.index()).next(), stones};
}

}  // namespace

PointSet unanswered_defences(const Board& board, const std::optional<Zone>& passed) {
  PointSet points = board.grid().points(Mark::kCapturePoint, board.to_move());
  if (allows_bulk(board) && board.grid().any(Mark::kFive, opponent(board.to_move()))) return points;
  if (passed && !passed->is_everything()) return points |= passed->points();
  return board.legal_moves() |= board.forbidden_points();
}

Replayer::Replayer(Strategy& strategy, std::stop_token stop)
    : strategy_(strategy),
      stop_(std::move(stop)),
      wins_(kWinSlots),
      killers_(kKillerSlots),
      replays_(kReplaySlots),
      refutations_(kRefutationSlots) {}

std::optional<StepId> Replayer::replay(Board& board, StepId hint) {
  begin(board, hint);
  Zone unused;
  return win(hint, kWinAtOnce, 0, unused);
}

std::optional<StepId> Replayer::replay_passed(Board& board, StepId hint, Zone& zone) {
  begin(board, hint);
  return win(hint, kWinAtOnce, 1, zone);
}

void Replayer::begin(Board& board, StepId hint) {
  board_ = &board;
  const float allowance = kLeastAllowance + kAllowancePerWeight * strategy_[hint].weight;
  most_work_ = work_ + std::llround(std::min(allowance, kMostAllowance));
}

void Replayer::remember_win(const Board& board, StepId step) {
  wins_[board.hash() % kWinSlots] = {.key = board.hash(), .step = step};
}

void Replayer::remember_killer(const Board& board, Point attack, Point defence, StepId step) {
  for (const uint64_t key : killer_keys(board, attack, defence)) {
    killers_[key % kKillerSlots] = {.key = key, .step = step};
  }
}

std::array<StepId, 2> Replayer::killers(const Board& board, Point attack, Point defence) const {
  std::array<StepId, 2> steps{};
  std::ranges::transform(killer_keys(board, attack, defence), steps.begin(), [&](uint64_t key) {
    const KnownStep known = killers_[key % kKillerSlots];
    return known.key == key ? known.step : kWinAtOnce;
  });
  return steps;
}

// `before` is the step whose move the defender has just met. A failure may leave more in the zone.
std::optional<StepId> Replayer::win(StepId hint, StepId before, int passes, Zone& zone) {
  Board& board = *board_;
  if (const std::optional<Point> move = winning_move(board)) {
    if (passes == 0) return hint;
    zone.add_after_defence(board, board.to_move(), passes);
    zone.add_attack(board, *move, passes);
    const bool captures = board.grid().captures_from(*move, board.to_move()) != 0;
    const TrialMove trial(board, *move);
    zone.add_after_attack(board, captures, passes);
    return hint;
  }
  zone.add_after_defence(board, board.to_move(), passes);
  if (work_ > most_work_) return std::nullopt;
  const bool is_light = strategy_[hint].weight < kLight;
  // The defender's fours come in every order, so after two the same position is met many times.
  if (is_light && delays_ < 2) return mend(hint, before, passes, zone);
  if (stop_.stop_requested()) return std::nullopt;

  const uint64_t key = board.hash() ^ Random(hint, is_light ? before : kWinAtOnce).next();
  KnownReplay& slot = replays_[key % kReplaySlots];
  if (slot.key != key || (slot.result && slot.passes < passes)) {
    Zone own;
    const std::optional<StepId> result = mend(hint, before, passes, own);
    slot = {.key = key, .result = result, .passes = passes, .zone = own};
    if (result) remember_win(board, *result);
  }
  zone.add(slot.zone, passes);
  return slot.result;
}

std::optional<StepId> Replayer::mend(StepId hint, StepId before, int passes, Zone& zone) {
  Board& board = *board_;
  const std::optional<PointSet> replies = forced_replies(board);
  const auto follow = [&](StepId step) -> std::optional<StepId> {
    const Point move = strategy_[step].move;
    if (step == kWinAtOnce || !(replies ? replies->contains(move) : board.is_legal(move)))
      return {};
    return attack(move, step, passes, zone);
  };
  const bool is_light = strategy_[hint].weight < kLight;
  if (const auto step = is_light ? follow(hint) : std::nullopt) return step;

  if (const KnownStep known = wins_[board.hash() % kWinSlots]; known.key == board.hash()) {
    if (const auto step = passes == 0 ? known.step : follow(known.step)) return step;
  }
  if (std::optional<VcfWin> vcf = find_vcf(board, replies, kForcingBudget)) {
    if (vcf->plies > 3) vcf = find_short_vcf(board, kForcingBudget).value_or(*vcf);
    if (const auto step = attack(vcf->move, kWinAtOnce, passes, zone)) return step;
  }
  if (const auto step = is_light ? std::nullopt : follow(hint)) return step;

  // Once a four is blocked, the threat that it put off may stand as it did.
  if (!replies || strategy_[before].otherwise == kWinAtOnce) return std::nullopt;
  for (const Point reply : *replies) {
    ++delays_;
    const std::optional<StepId> step = attack(reply, before, passes, zone);
    --delays_;
    if (step) return step;
  }
  return std::nullopt;
}

std::optional<StepId> Replayer::attack(Point move, StepId hint, int passes, Zone& zone) {
  Board& board = *board_;
  Zone own;
  own.add_attack(board, move, passes);
  const bool captures = board.grid().captures_from(move, board.to_move()) != 0;
  const TrialMove trial(board, move);
  if (board.is_over()) return std::nullopt;
  own.add_after_attack(board, captures, passes);
  const std::optional<StepId> step = answer_all(move, hint, passes, own);
  if (step) zone.add(own, passes);
  return step;
}

std::optional<StepId> Replayer::answer_all(Point move, StepId hint, int passes, Zone& zone) {
  Board& board = *board_;
  const Color winner = opponent(board.to_move());
  const Strategy::Step& model = strategy_[hint];
  std::vector<Strategy::Answer> answers;
  bool is_as_hinted = hint != kWinAtOnce && model.move == move;
  PointSet tried;
  Point& refutation = refutations_[hint % kRefutationSlots];

  // Says whether the defence is answered, and lists the answer unless it is `usual`.
  const auto answer = [&](Point defence, StepId next_hint, std::optional<StepId> usual) {
    if (tried.contains(defence)) return true;
    tried.insert(defence);
    if (const Legality legality = board.legality(defence); legality != Legality::kLegal) {
      if (legality == Legality::kDoubleThree) zone.add_everything();
      return true;
    }
    ++work_;
    const TrialMove trial(board, defence);
    if (board.is_over()) {
      zone.add_after_defence(board, winner, passes);
      return board.outcome().result == win_for(winner);
    }
    const StepId before = hint;
    const std::optional<StepId> step = win(next_hint, before, passes, zone);
    if (!step) refutation = defence;
    if (step && step != usual) answers.push_back({.defence = defence, .next = *step});
    is_as_hinted &= step == model.after(defence);
    return step.has_value();
  };
  // Most replays fail, so the likeliest cause comes first.
  if (model.weight >= kLight && !answer(refutation, model.after(refutation), {})) return {};

  StepId otherwise = model.otherwise;
  std::optional<Zone> passed;
  if (allows_bulk(board) && !board.grid().any(Mark::kFive, winner)) {
    const TrialPass pass(board);
    const std::optional<StepId> step = win(otherwise, kWinAtOnce, passes + 1, passed.emplace());
    if (!step) return std::nullopt;
    is_as_hinted &= step == otherwise;
    otherwise = *step;
    if (!passed->is_everything()) zone.add_passed(*passed, passes);
  }
  std::erase_if(answers, [&](const Strategy::Answer& first) { return first.next == otherwise; });
  for (const auto& [defence, next] : model.answers) {
    if (!answer(defence, next, otherwise)) return std::nullopt;
  }
  for (const Point defence : unanswered_defences(board, passed)) {
    if (!answer(defence, otherwise, otherwise)) return std::nullopt;
  }
  return is_as_hinted ? hint : strategy_.add(move, otherwise, std::move(answers));
}

}  // namespace ninuki
