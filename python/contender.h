#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "arena/match/entrant.h"
#include "python/function_network.h"

namespace ninuki::python {

// A string is anything that the commands take as a player.
using PlayerArgument = std::variant<std::string, Model, FunctionNetwork, Path>;

// Whatever a caller passed as a player. None of this needs the GIL.
class Contender {
 public:
  explicit Contender(const PlayerArgument& argument);

  // `asked`, or else the rules that their networks agree on, or else the default ones.
  static Rules rules_for(std::span<const Contender> contenders,
                         const std::optional<std::string>& asked);

  // Its answers may change from one call to the next, as its owner trains it.
  bool is_function() const { return function_.has_value(); }
  // Null for a function, and for a player that has no network.
  std::shared_ptr<const Model> model_for(const Rules& rules) const;
  // A player that has none is a user error.
  std::shared_ptr<const Network> network_for(const Rules& rules,
                                             Arithmetic arithmetic = Arithmetic::kInteger) const;
  Entrant entrant_for(const Rules& rules, uint64_t seed) const;

 private:
  std::optional<Rules> own_rules() const;

  std::string name_;
  std::shared_ptr<const Model> model_;
  std::optional<FunctionNetwork> function_;
};

}  // namespace ninuki::python
