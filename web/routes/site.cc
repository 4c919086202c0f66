#include "web/routes/site.h"

#include "base/error.h"
#include "base/text.h"
#include "nn/network.h"
#include "web/routes/requests.h"

namespace ninuki {

RunFolder Site::run_named(const std::string& name) const {
  for (const RunFolder& run : runs()) {
    if (run.root().string() == name) return run;
  }
  throw UserError("{} is not being served; start `serve` with --run for it", quote(name));
}

EngineSite Site::engine_site() const {
  const auto network = [this](const Json& request, const Rules& wanted) {
    return make_network(model_in(request, *this, wanted));
  };
  return {.network = network, .rules = rules, .threads = threads};
}

Model model_in(const Json& request, const Site& site, const Rules& rules) {
  if (!has_key(request, "run")) return site.default_model(rules);
  const RunFolder run = site.run_named(text_in(request, "run"));
  std::optional<int64_t> wanted;
  if (has_key(request, "generation"))
    wanted = integer_in(request, "generation", 0, 1'000'000'000, 0);
  return Model::load(run.model_path(run.find_generation(wanted)));
}

}  // namespace ninuki
