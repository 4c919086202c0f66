#include "python/contender.h"

#include "base/checksum.h"
#include "models/shipped.h"
#include "training/run/run_folder.h"

namespace ninuki::python {

Contender::Contender(const PlayerArgument& argument) {
  if (const auto* function = std::get_if<FunctionNetwork>(&argument)) {
    function_ = *function;
    name_ = function->name();
  } else if (const auto* model = std::get_if<Model>(&argument)) {
    model_ = std::make_shared<Model>(*model);
    name_ = to_hex(model->id());
  } else {
    const auto* word = std::get_if<std::string>(&argument);
    name_ = word != nullptr ? *word : std::get<Path>(argument).string();
    if (word != nullptr && (name_ == "shipped" || Entrant::named(name_, 0))) return;
    model_ = std::make_shared<Model>(Model::load(resolve_model_path(name_)));
  }
}

std::optional<Rules> Contender::own_rules() const {
  if (function_) return function_->rules();
  return model_ ? std::optional(model_->rules) : std::nullopt;
}

Rules Contender::rules_for(std::span<const Contender> contenders,
                           const std::optional<std::string>& asked) {
  if (asked) return Rules::parse(*asked);
  std::optional<Rules> agreed;
  for (const Contender& contender : contenders) {
    const std::optional<Rules> own = contender.own_rules();
    if (!own) continue;
    if (agreed && *agreed != *own) {
      throw UserError("{} is for {}, and an earlier player for {}; choose with rules=",
                      contender.name_, own->to_string(), agreed->to_string());
    }
    agreed = own;
  }
  return agreed.value_or(Rules());
}

std::shared_ptr<const Model> Contender::model_for(const Rules& rules) const {
  if (model_ || function_ || name_ != "shipped") return model_;
  auto model = std::make_shared<const Model>(nearest_shipped_model(rules));
  if (model->rules != rules) {
    warn(formatted("No model is shipped for {}, so this uses the one for {}.", rules.to_string(),
                   model->rules.to_string()));
  }
  return model;
}

std::shared_ptr<const Network> Contender::network_for(const Rules& rules,
                                                      Arithmetic arithmetic) const {
  if (const auto model = model_for(rules)) return make_network(*model, arithmetic);
  if (!function_) throw UserError("{} has no network; give a Model or a Network", name_);
  if (function_->rules().size != rules.size) {
    throw UserError("{} is for a board of size {}, and this one has size {}", name_,
                    function_->rules().size, rules.size);
  }
  return std::make_shared<FunctionNetwork>(*function_);
}

Entrant Contender::entrant_for(const Rules& rules, uint64_t seed) const {
  if (function_) return Entrant::from_network(name_, to_hex(function_->id()), network_for(rules));
  if (const auto model = model_for(rules)) return Entrant::from_model(name_, *model, warn);
  return Entrant::named(name_, seed).value();  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace ninuki::python
