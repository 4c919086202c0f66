#include "solver/proof/strategy.h"

#include <algorithm>

namespace ninuki {
namespace {

// About how many defences meet a step's `otherwise` one by one.
constexpr float kUsualZone = 20;
constexpr float kHeaviest = 1e30F;

int index_of_defence(const Strategy::Answer& answer) { return answer.defence.index(); }

class StepCopier {
 public:
  StepCopier(const Strategy& from, Strategy& to, Symmetry symmetry)
      : from_(from), to_(to), symmetry_(symmetry) {}

  StepId copy(StepId id) {
    if (const auto known = copies_.find(id); known != copies_.end()) return known->second;
    const Strategy::Step& step = from_[id];
    std::vector<Strategy::Answer> answers;
    answers.reserve(step.answers.size());
    for (const auto& [defence, next] : step.answers) {
      answers.push_back({.defence = symmetry_(defence), .next = copy(next)});
    }
    const StepId made = to_.add(symmetry_(step.move), copy(step.otherwise), std::move(answers));
    return copies_[id] = made;
  }

 private:
  const Strategy& from_;
  Strategy& to_;
  Symmetry symmetry_;
  std::unordered_map<StepId, StepId> copies_ = {{kWinAtOnce, kWinAtOnce}};
};

}  // namespace

StepId Strategy::Step::after(Point defence) const {
  const auto listed = std::ranges::lower_bound(answers, defence.index(), {}, index_of_defence);
  return listed != answers.end() && listed->defence == defence ? listed->next : otherwise;
}

StepId Strategy::add(Point move, StepId otherwise, std::vector<Answer> answers) {
  std::ranges::sort(answers, {}, index_of_defence);
  uint64_t hash = 0;
  const auto mix_in = [&](Point point, StepId next) {
    hash = (std::rotl(hash, 29) ^ (uint64_t{next} << 9 | point.index())) * 0x9E3779B97F4A7C15;
  };
  mix_in(move, otherwise);
  for (const auto& [defence, next] : answers) mix_in(defence, next);
  StepId& same_hash = by_hash_[hash];
  if (const Step& twin = steps_[same_hash]; same_hash != kWinAtOnce && twin.move == move &&
                                            twin.otherwise == otherwise &&
                                            std::ranges::equal(twin.answers, answers)) {
    return same_hash;
  }

  int16_t longest = steps_[otherwise].length;
  float weight = 1 + kUsualZone * steps_[otherwise].weight;
  for (const auto& [defence, next] : answers) {
    longest = std::max(longest, steps_[next].length);
    weight += steps_[next].weight;
  }
  if (longest >= kMaxMoves) throw UserError("a line is longer than any game");
  auto* kept = std::pmr::polymorphic_allocator<Answer>(answers_.get()).allocate(answers.size());
  std::ranges::uninitialized_copy(answers, std::span(kept, answers.size()));
  steps_.push_back({.move = move,
                    .length = static_cast<int16_t>(longest + 1),
                    .otherwise = otherwise,
                    .weight = std::min(weight, kHeaviest),
                    .answers = {kept, answers.size()}});
  return same_hash = static_cast<StepId>(size());
}

size_t Strategy::count_from(StepId first) const {
  std::vector<bool> is_reached(first + 1);
  is_reached[first] = true;
  size_t count = 0;
  for (StepId id = first; id != kWinAtOnce; --id) {  // A step refers only to earlier ones.
    if (!is_reached[id]) continue;
    ++count;
    is_reached[steps_[id].otherwise] = true;
    for (const Answer& answer : steps_[id].answers) is_reached[answer.next] = true;
  }
  return count;
}

StepId Strategy::copy(const Strategy& from, StepId step, Symmetry symmetry) {
  return StepCopier(from, *this, symmetry).copy(step);
}

}  // namespace ninuki
