#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/bytes.h"
#include "core/symmetry.h"

namespace ninuki {

using StepId = uint32_t;
// In place of a step: the winner must have a move that wins at once.
inline constexpr StepId kWinAtOnce = 0;
inline constexpr int kMostStepsRead = 50'000'000;

// The steps that a writer and a reader both have: the first `count` of their strategies.
struct SharedSteps {
  StepId count = 0;
  StepId twin = kWinAtOnce;  // The one that is most like the first step to be written.
};

// How to win, as steps that know no position. So one step serves wherever it happens to work, and
// equal steps are kept once. A winner who can win at once does so, whatever the step says.
class Strategy {
 public:
  struct Answer {
    Point defence;
    StepId next = kWinAtOnce;

    bool operator==(const Answer&) const = default;
  };

  // The winner's move, and the step that follows each defence.
  struct Step {
    Point move;
    int16_t length = 0;  // The most steps from here to the end.
    StepId otherwise = kWinAtOnce;
    float weight = 0;                 // About the work of checking it, where a four is 1.
    std::span<const Answer> answers;  // In the order of Point::index.

    StepId after(Point defence) const;
  };

  // Whatever it refers to must be here already. The defences must differ.
  StepId add(Point move, StepId otherwise, std::vector<Answer> answers);
  // The reference holds for as long as the strategy lives.
  const Step& operator[](StepId step) const { return steps_[step]; }
  size_t size() const { return steps_.size() - 1; }

  // Copies a step of another strategy, and all that follows it.
  StepId copy(const Strategy& from, StepId step, Symmetry symmetry = {0, kMaxSize});

  // How many steps this one and all that follow it are.
  size_t count_from(StepId first) const;

  // A step and all that follows it. strategy_bytes.cc is the layout.
  std::string encode(StepId first) const;
  // Adds those steps, and returns the first. Bytes that are malformed are a user error. Only proof
  // files of version 3 have shared steps in this layout.
  StepId decode(std::string_view bytes, SharedSteps shared = {});

 private:
  std::deque<Step> steps_{1};
  std::unique_ptr<std::pmr::monotonic_buffer_resource> answers_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
  std::unordered_map<uint64_t, StepId> by_hash_;
};

}  // namespace ninuki
