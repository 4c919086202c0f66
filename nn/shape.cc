#include "nn/shape.h"

#include <cmath>

#include "base/fields.h"

namespace ninuki {

void Shape::declare(Fields& fields) {
  // The kernels work on 32 channels at a time.
  const auto set_channels = [this](std::string_view text) {
    channels = 32 * (1 + Fields::index_of_choice(text, {"32", "64", "96", "128"}));
  };
  const size_t first = fields.all().size();
  fields.add({.key = "channels",
              .help = "Features at each point: 32, 64, 96 or 128.",
              .set = set_channels,
              .get = [this] { return std::to_string(channels); }});
  fields.add("blocks", blocks, 1, 16, "Residual blocks. Each sees one point further.");
  fields.add("hidden", hidden, 8, kMaxHidden,
             "Width of the pattern mapping and of the value head.");
  fields.fix_from(first);
}

std::vector<TensorSpec> tensor_specs(const Shape& shape) {
  const int c = shape.channels;
  const int b = shape.blocks;
  const int h = shape.hidden;
  const auto per_input = [](double gain, int inputs) {
    return static_cast<float>(gain / std::sqrt(inputs));
  };
  return {
      {"mapping.first", {kPatternInputs, h}, 0.25F},
      {"mapping.first_bias", {h}, 0},
      {"mapping.second", {h, h}, per_input(1.0, h), true},
      {"mapping.second_bias", {h}, 0},
      {"mapping.out", {h, int64_t{2} * c}, per_input(0.35, h), true},
      {"trunk.context", {kContextInputs, c}, 0.02F},
      {"trunk.depthwise", {b, 9, c}, 0.3F},
      {"trunk.depthwise_bias", {b, c}, 0},
      {"trunk.pointwise", {b, c, c}, per_input(0.6, b * c), true},
      {"trunk.pointwise_bias", {b, c}, 0},
      {"policy.weight", {c}, per_input(0.4, c)},
      {"policy.far", {1}, 0},
      {"value.hidden", {int64_t{2} * c, h}, per_input(1.0, 2 * c), true},
      {"value.context", {kContextInputs, h}, 0.02F},
      {"value.out", {h}, per_input(0.3, h)},
      {"value.out_bias", {1}, 0},
  };
}

}  // namespace ninuki
