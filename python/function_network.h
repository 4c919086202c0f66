#pragma once

#include <memory>
#include <string>

#include "nn/evaluator.h"
#include "python/conversions.h"

namespace ninuki::python {

// A network that is a Python function, from observations to logits and values. Copies share the
// function. Any thread may call it, and takes the GIL for as long as that lasts.
class FunctionNetwork : public Network {
 public:
  FunctionNetwork(nb::callable function, const Rules& rules, int batch, std::string name);

  const Rules& rules() const { return rules_; }
  const std::string& name() const { return name_; }
  int batch() const { return batch_; }
  std::unique_ptr<Evaluator> make_evaluator() const override;

  // A result of the wrong shape, or that is no number, is a user error.
  void evaluate(std::span<const Evaluator::Request> requests) const;
  // A hash of what it now says of a few positions, since its weights are out of our sight.
  uint64_t id() const;

 private:
  std::shared_ptr<const nb::callable> function_;
  Rules rules_;
  int batch_;
  std::string name_;
};

}  // namespace ninuki::python
