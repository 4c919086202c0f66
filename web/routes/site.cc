#include "web/routes/site.h"

#include "base/error.h"
#include "base/text.h"

namespace ninuki {

RunFolder Site::run_named(const std::string& name) const {
  for (const RunFolder& run : runs()) {
    if (run.root().string() == name) return run;
  }
  throw UserError("{} is not being served; start `serve` with --run for it", quote(name));
}

}  // namespace ninuki
