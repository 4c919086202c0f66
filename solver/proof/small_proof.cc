#include "solver/proof/small_proof.h"

#include <algorithm>

namespace ninuki {

PositionProof made_small(const PositionProof& proof) {
  const Strategy& whole = proof.strategy;
  PositionProof small{.rules = proof.rules,
                      .position = proof.position,
                      .winner = proof.winner,
                      .strategy = {},
                      .base = proof.base,
                      .fours = kFoursLeftOut};
  // It marks each place, and is never played. With kWinAtOnce there, the step before would look
  // like a four, and be left out when this is done again.
  const StepId left_out = small.strategy.add(Point(0, 0), kWinAtOnce, {});
  std::vector<StepId> kept(whole.size() + 1, left_out);
  std::vector<bool> is_all_fours(whole.size() + 1, true);
  for (StepId id = 1; id <= whole.size(); ++id) {
    const Strategy::Step& step = whole[id];
    is_all_fours[id] =
        step.otherwise == kWinAtOnce &&
        std::ranges::all_of(step.answers, [&](const auto& one) { return is_all_fours[one.next]; });
    if (!is_all_fours[id] || step.length > kFoursLeftOut) {
      std::vector<Strategy::Answer> answers;
      for (const auto& [defence, next] : step.answers) {
        if (kept[next] == kept[step.otherwise]) continue;
        answers.push_back({.defence = defence, .next = kept[next]});
      }
      kept[id] = small.strategy.add(step.move, kept[step.otherwise], std::move(answers));
    }
    if (small.base && id == proof.base->steps.count) {
      small.base->steps = {.count = static_cast<StepId>(small.strategy.size()),
                           .twin = kept[proof.base->steps.twin]};
    }
  }
  small.first = kept[proof.first];
  return small;
}

}  // namespace ninuki
