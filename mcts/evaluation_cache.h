#pragma once

#include <memory>

#include "nn/evaluator.h"

namespace ninuki {

// An evaluator that remembers its last answers, about 2 KB each, and changes none of them. Move
// orders transpose all the time, and a new root's subtree has been seen before.
std::unique_ptr<Evaluator> with_cache(std::unique_ptr<Evaluator> evaluator, int entries);

}  // namespace ninuki
