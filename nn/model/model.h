#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/tensor_file.h"
#include "core/rules.h"
#include "nn/model/shape.h"

namespace ninuki {

// Where a model came from. It holds no times, so that a repeated run gives the very same file.
struct Lineage {
  int64_t seed = 0;
  int64_t generation = 0;
  int64_t games = 0;
  int64_t positions = 0;
  int64_t steps = 0;
  std::string parent;  // The id of the model before it; empty for random weights.
  std::string origin;  // The id of the model that its run started from, if not random weights.

  bool operator==(const Lineage&) const = default;
};

// A network's weights, and the rules they are for.
struct Model {
  Rules rules;
  Shape shape;
  Lineage lineage;
  Tensors weights;  // As tensor_specs lists them.

  static Model random(const Rules& rules, const Shape& shape, uint64_t seed);

  // With more blocks or hidden units, and no other change of shape. They start with no effect, so
  // it plays as this one does.
  Model grown_to(const Shape& larger, uint64_t seed) const;

  // This model with other weights, and itself as their parent. A tensor that is missing, unknown,
  // of another shape or not finite is a user error.
  Model with_weights(const Tensors& others) const;
  // Those of a safetensors file that any program wrote.
  Model with_weights_from(const Path& path) const;

  // A hash of the rules, the weights and any dilation.
  uint64_t id() const;

  // Weights that are not finite are refused, so that none are ever published.
  TensorFile to_tensor_file() const;
  static Model from_tensor_file(const TensorFile& file);

  std::string encode() const;
  // A file that is damaged, of another kind or too new is a user error.
  static Model decode(std::string_view bytes);
  static Model load(const Path& path);
  void save(const Path& path) const;

  const float* data(const std::string& name) const { return weights.at(name).values.data(); }
};

}  // namespace ninuki
