#include "models/shipped.h"
#include <algorithm>
#include "models/shipped_models.h"

namespace ninuki {

std::optional<Model> find_shipped_model(const Rules& rules) {
  for (const EmbeddedFile& file : shipped_models()) {
    if (file.name == rules.to_string() + ".safetensors") return Model::decode(file.bytes);
  }
  return std::nullopt;
}

Model nearest_shipped_model(const Rules& rules) {
  const std::vector<EmbeddedFile> files = shipped_models();
  return Model::decode(std::ranges::min(files, {}, [&](const EmbeddedFile& file) {
                         const Rules theirs = Rules::parse(Path(file.name).stem().string());
                         // Whether a bracket is safe to enter changes play more than any other
                         // switch.
                         return std::pair(theirs.self_capture != rules.self_capture,
                                          rules.distance_to(theirs));
                       }).bytes);
}

}  // namespace ninuki
