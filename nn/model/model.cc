#include "nn/model/model.h"

#include <algorithm>
#include <cmath>

#include "base/checksum.h"
#include "base/error.h"
#include "base/fields.h"
#include "base/random.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr TensorFormat kFormat = {.name = "ninuki-model", .version = 1};
constexpr size_t kLargestModel = 64 * kMegabyte;

// A change to what an architecture computes needs a new name, so that older programs refuse it.
struct NamedArchitecture {
  std::string_view name;
  Architecture architecture;
  bool is_dilated;
  bool has_broadcast = false;

  // Whether its files have this key of the shape.
  bool stores(const Field& field) const { return is_dilated || field.key != "dilation"; }
};
constexpr std::array<NamedArchitecture, 5> kArchitectures = {
    {{"line-pattern-1", Architecture::kPattern, false},
     {"line-pattern-2", Architecture::kPattern, true},
     {"gated-line-1", Architecture::kGated, false},
     {"gated-line-2", Architecture::kGated, false, true},
     {"tower-1", Architecture::kTower, false}}};

const NamedArchitecture& architecture_of(const Shape& shape) {
  const bool is_dilated = shape.architecture == Architecture::kPattern && shape.dilation > 1;
  return *std::ranges::find_if(kArchitectures, [&](const NamedArchitecture& named) {
    return named.architecture == shape.architecture && named.is_dilated == is_dilated &&
           named.has_broadcast == shape.has_broadcast();
  });
}

constexpr std::array<std::pair<const char*, int64_t Lineage::*>, 5> kCounters = {
    {{"seed", &Lineage::seed},
     {"generation", &Lineage::generation},
     {"games", &Lineage::games},
     {"positions", &Lineage::positions},
     {"steps", &Lineage::steps}}};

bool is_finite(const Tensor& tensor) {
  return std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); });
}

std::string shape_text(const std::vector<int64_t>& shape) {
  std::vector<std::string> extents;
  extents.reserve(shape.size());
  for (const int64_t extent : shape) extents.push_back(std::to_string(extent));
  return "[" + join(extents, ", ") + "]";
}

// Those of the tensors that the network needs.
Tensors weights_for(const Shape& shape, const Tensors& tensors) {
  Tensors weights;
  for (const TensorSpec& spec : tensor_specs(shape)) {
    const auto found = tensors.find(spec.name);
    if (found == tensors.end()) throw UserError("the tensor {} is missing", spec.name);
    if (found->second.shape != spec.shape) {
      throw UserError("the tensor {} has the wrong shape: {}, where {} is needed", spec.name,
                      shape_text(found->second.shape), shape_text(spec.shape));
    }
    if (!is_finite(found->second)) throw UserError("the tensor {} is not finite", spec.name);
    weights.insert(*found);
  }
  return weights;
}

// As a model that another program has edited and saved is.
bool is_plain_weights(std::string_view bytes) {
  try {
    const RawTensorFile file = RawTensorFile::decode_any(bytes);
    const auto format = file.metadata.find("format");
    return format == file.metadata.end() || format->second == kFormat.name ||
           !format->second.starts_with("ninuki-");
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace

Model Model::random(const Rules& rules, const Shape& shape, uint64_t seed) {
  Model model{.rules = rules, .shape = shape, .lineage = {}, .weights = {}};
  model.lineage.seed = static_cast<int64_t>(seed);
  Random random(seed, checksum("weights"));
  for (const TensorSpec& spec : tensor_specs(shape)) {
    Tensor& tensor = model.weights[spec.name] = Tensor::zeros(spec.shape);
    for (float& value : tensor.values) value = spec.spread * static_cast<float>(random.normal());
  }
  // Starting below the near points keeps the first games together, where stones make rows.
  if (shape.architecture != Architecture::kTower) model.weights["policy.far"].values[0] = -5;
  return model;
}

Model Model::grown_to(const Shape& larger, uint64_t seed) const {
  Model model = random(rules, larger, seed);
  model.lineage = lineage;
  for (const TensorSpec& spec : tensor_specs(larger)) {
    if (!weights.contains(spec.name)) continue;  // The broadcast, which starts at zero.
    const Tensor& old = weights.at(spec.name);
    // Only the first and last axes grow, so a tensor is taken as a matrix of rows.
    const int64_t old_width = old.shape.back();
    const int64_t width = spec.shape.back();
    const int64_t old_rows = std::ssize(old.values) / old_width;
    for (int64_t at = 0; float& value : model.weights[spec.name].values) {
      const int64_t row = at / width;
      const int64_t column = at++ % width;
      if (row < old_rows && column < old_width) {
        value = old.values[row * old_width + column];
      } else if (spec.is_outlet && (column < old_width || spec.shape.size() == 1)) {
        value = 0;
      }
    }
  }
  return model;
}

Model Model::with_weights(const Tensors& others) const {
  std::vector<std::string> names;
  for (const auto& [name, tensor] : weights) names.push_back(name);
  for (const auto& [name, tensor] : others) {
    if (weights.contains(name)) continue;
    throw UserError("the network has no tensor {}; did you mean {}?", quote(name),
                    nearest_word(name, names));
  }
  Model model = *this;
  model.weights = weights_for(shape, others);
  if (model.id() != id()) model.lineage.parent = to_hex(id());
  return model;
}

Model Model::with_weights_from(const Path& path) const {
  const std::string bytes = read_file(path, kLargestModel);
  return located(path.string(),
                 [&] { return with_weights(RawTensorFile::decode_any(bytes).floats()); });
}

uint64_t Model::id() const {
  const int dilation = architecture_of(shape).is_dilated ? shape.dilation : 0;
  return checksum(weights, checksum(rules.to_stored()) + dilation);
}

TensorFile Model::to_tensor_file() const {
  for (const auto& [name, tensor] : weights) {
    if (!is_finite(tensor)) throw std::runtime_error("the weights " + name + " are not finite");
  }
  const NamedArchitecture& named = architecture_of(shape);
  TensorFile file{.tensors = weights,
                  .metadata = {{"architecture", std::string(named.name)},
                               {"id", to_hex(id())},
                               {"rules", rules.to_stored()},
                               {"parent", lineage.parent},
                               {"origin", lineage.origin}}};
  for (const auto& [key, counter] : kCounters)
    file.metadata[key] = std::to_string(lineage.*counter);
  Shape declared = shape;
  Fields fields;
  declared.declare_sizes(fields);
  for (const Field& field : fields.all()) {
    if (named.stores(field)) file.metadata[field.key] = field.get();
  }
  return file;
}

Model Model::from_tensor_file(const TensorFile& file) {
  const auto named =
      std::ranges::find(kArchitectures, file.text("architecture"), &NamedArchitecture::name);
  if (named == kArchitectures.end()) {
    throw UserError(UserError::Kind::kNewerVersion,
                    "the architecture {} is unknown to this program; upgrade Ninuki",
                    quote(file.text("architecture")));
  }
  Model model;
  model.shape.architecture = named->architecture;
  if (named->architecture == Architecture::kGated) model.shape.broadcasts = named->has_broadcast;
  model.rules = Rules::from_stored(file.text("rules"));
  model.lineage.parent = file.text("parent");
  model.lineage.origin = file.text("origin");
  for (const auto& [key, counter] : kCounters) model.lineage.*counter = file.integer(key);
  Fields fields;
  model.shape.declare_sizes(fields);
  for (const Field& field : fields.all()) {
    if (named->stores(field)) located(field.key, [&] { field.set(file.text(field.key)); });
  }
  model.weights = weights_for(model.shape, file.tensors);
  return model;
}

std::string Model::encode() const { return to_tensor_file().encode(kFormat); }

Model Model::decode(std::string_view bytes) {
  try {
    return from_tensor_file(TensorFile::decode(bytes, kFormat));
  } catch (const UserError& error) {
    if (error.kind() == UserError::Kind::kNewerVersion || !is_plain_weights(bytes)) throw;
    throw UserError(
        "{}; if these are weights of your own, `ninuki import-model` makes a model of them",
        error.what());
  }
}

Model Model::load(const Path& path) {
  const std::string bytes = read_file(path, kLargestModel);
  return located(path.string(), [&] { return decode(bytes); });
}

void Model::save(const Path& path) const { write_file_atomically(path, encode()); }

}  // namespace ninuki
