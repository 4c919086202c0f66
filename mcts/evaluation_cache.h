#pragma once

#include <memory>

#include "nn/evaluator.h"

namespace ninuki {

// An evaluator that remembers its last answers, about 2 KB each, and changes none of them. Move
// orders transpose all the time, and a new root's subtree has been seen before.
std::unique_ptr<Evaluator> with_cache(std::unique_ptr<Evaluator> evaluator, int entries);

class EvaluationCache : public Evaluator {
 public:
  // Answers only if that takes no evaluation.
  virtual bool recall(const Request& request) = 0;
};

// The same, for at least one entry.
std::unique_ptr<EvaluationCache> make_cache(std::unique_ptr<Evaluator> evaluator, int entries);

}  // namespace ninuki
