#include "training/run/checkpoint.h"

namespace ninuki {
namespace {

constexpr TensorFormat kFormat = {.name = "ninuki-checkpoint", .version = 1};

}  // namespace

std::string Checkpoint::encode() const {
  TensorFile file = model.to_tensor_file();
  file.tensors.insert(learner.begin(), learner.end());
  file.metadata["metrics"] = metrics;
  return file.encode(kFormat);
}

Checkpoint Checkpoint::load(const Path& path) {
  const std::string bytes = read_file(path);
  return located(path.string(), [&] {
    TensorFile file = TensorFile::decode(bytes, kFormat);
    Checkpoint checkpoint{.model = Model::from_tensor_file(file), .metrics = file.text("metrics")};
    for (const auto& [name, tensor] : checkpoint.model.weights) file.tensors.erase(name);
    checkpoint.learner = std::move(file.tensors);
    if (checkpoint.counters().generation != checkpoint.model.lineage.generation) {
      throw UserError("its counters are of another generation than its model");
    }
    return checkpoint;
  });
}

}  // namespace ninuki
