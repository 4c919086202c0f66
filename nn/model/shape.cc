#include "nn/model/shape.h"

#include <cmath>

#include "base/fields.h"

namespace ninuki {
namespace {

float per_input(double gain, int inputs) { return static_cast<float>(gain / std::sqrt(inputs)); }

TensorSpec unit_bias(const char* name, int blocks, int units) {
  return {.name = name, .shape = {blocks, units}, .spread = 0, .is_unit_bias = true};
}

TensorSpec outlet(TensorSpec spec) {
  spec.is_outlet = true;
  return spec;
}

std::vector<TensorSpec> depthwise_block_specs(int c, int b) {
  return {
      {"trunk.depthwise", {b, 9, c}, 0.3F},
      unit_bias("trunk.depthwise_bias", b, c),
      outlet({"trunk.pointwise", {b, c, c}, per_input(0.6, b * c), true}),
  };
}

std::vector<TensorSpec> gated_block_specs(int c, int b) {
  return {
      {"trunk.message", {b, c, kMessages}, per_input(1.0, c), true},
      unit_bias("trunk.message_bias", b, kMessages),
      {"trunk.depthwise", {b, kReach, kMessages}, 0.15F},
      outlet({"trunk.pointwise",
              {b, int64_t{2} * kMessages, c},
              per_input(0.6, 2 * b * kMessages),
              true}),
  };
}

std::vector<TensorSpec> pattern_specs(const Shape& shape) {
  const int c = shape.channels;
  const int b = shape.blocks;
  const int h = shape.hidden;
  std::vector<TensorSpec> specs = {
      {"mapping.first", {kPatternInputs, h}, 0.25F},
      {"mapping.first_bias", {h}, 0},
      outlet({"mapping.second", {h, h}, per_input(1.0, h), true}),
      {"mapping.second_bias", {h}, 0},
      outlet({"mapping.out", {h, int64_t{2} * shape.table_width()}, per_input(0.35, h), true}),
      {"trunk.context", {kContextInputs, c}, 0.02F},
  };
  const bool is_gated = shape.architecture == Architecture::kGated;
  const auto blocks = is_gated ? gated_block_specs(c, b) : depthwise_block_specs(c, b);
  specs.insert(specs.end(), blocks.begin(), blocks.end());
  if (shape.has_broadcast()) specs.push_back({"trunk.broadcast", {b, kMessages, c}, 0, true});
  specs.push_back({"trunk.pointwise_bias", {b, c}, 0});
  specs.push_back({"policy.weight", {c}, per_input(0.4, c)});
  specs.push_back({"policy.far", {1}, 0});
  return specs;
}

// There is no batch norm, so each block starts as a small change to its input.
std::vector<TensorSpec> tower_specs(int c, int b) {
  return {
      {"tower.stem", {int64_t{9} * kTowerPlanes, c}, 0.3F},
      {"trunk.context", {kContextInputs, c}, 0.02F},
      {"tower.first", {b, int64_t{9} * c, c}, per_input(1.4, 9 * c), true},
      unit_bias("tower.first_bias", b, c),
      {"tower.pooled", {b, int64_t{2} * c, c}, per_input(0.1, 2 * c)},
      outlet({"tower.second", {b, int64_t{9} * c, c}, per_input(0.6, 9 * b * c), true}),
      {"tower.second_bias", {b, c}, 0},
      {"policy.weight", {c}, per_input(0.4, c)},
  };
}

}  // namespace

void Shape::declare(Fields& fields) {
  const size_t first = fields.all().size();
  fields.add("architecture", architecture, {"pattern", "tower", "gated"},
             "gated, the best for CPUs; pattern, a simpler one; or tower, for GPUs.");
  declare_sizes(fields);
  fields.fix_from(first);
}

void Shape::declare_sizes(Fields& fields) {
  // The kernels work on 32 channels at a time.
  const auto set_channels = [this](std::string_view text) {
    channels = 32 * (1 + Fields::index_of_choice(text, {"32", "64", "96", "128"}));
  };
  fields.add({.key = "channels",
              .help = "Features at each point: 32, 64, 96 or 128.",
              .set = set_channels,
              .get = [this] { return std::to_string(channels); }});
  fields.add("blocks", blocks, 1, 16, "Residual blocks. Each sees further.");
  fields.add("dilation", dilation, 1, kMaxDilation,
             "The pattern network's blocks look 1, 2 and up to so many points away, in turn.");
  fields.add("hidden", hidden, 8, kMaxHidden,
             "Width of the pattern mapping and of the value head.");
}

std::vector<TensorSpec> tensor_specs(const Shape& shape) {
  const int c = shape.channels;
  const int h = shape.hidden;
  std::vector<TensorSpec> specs = shape.architecture == Architecture::kTower
                                      ? tower_specs(c, shape.blocks)
                                      : pattern_specs(shape);
  specs.push_back({"value.hidden", {int64_t{2} * c, h}, per_input(1.0, 2 * c), true});
  specs.push_back({"value.context", {kContextInputs, h}, 0.02F});
  specs.push_back(outlet({"value.out", {h}, per_input(0.3, h)}));
  specs.push_back({"value.out_bias", {1}, 0});
  return specs;
}

}  // namespace ninuki
