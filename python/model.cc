#include <algorithm>

#include "base/checksum.h"
#include "base/output_file.h"
#include "models/shipped.h"
#include "nn/network.h"
#include "python/bindings.h"
#include "training/run/run_folder.h"

namespace ninuki::python {
namespace {

Model shipped_model(const std::string& rules) {
  std::optional<Model> model = find_shipped_model(Rules::parse(rules));
  if (!model) throw UserError("no model is shipped for {}; `ninuki train` makes one", rules);
  return std::move(*model);
}

std::map<std::string, NewArray<float>::Array> weights_of(const Model& model) {
  std::map<std::string, NewArray<float>::Array> arrays;
  for (const auto& [name, tensor] : model.weights) {
    NewArray<float> array(Extents(tensor.shape.begin(), tensor.shape.end()));
    std::ranges::copy(tensor.values, array.all().begin());
    arrays[name] = array.release();
  }
  return arrays;
}

Model with_weights(const Model& model, const std::map<std::string, nb::object>& arrays) {
  Tensors tensors;
  for (const auto& [name, array] : arrays) {
    auto [shape, values] = floats_of(array, name);
    tensors[name] = {.shape = std::move(shape), .values = std::move(values)};
  }
  const nb::gil_scoped_release others_may_run;
  Model changed = model.with_weights(tensors);
  check_weights_run(changed);
  return changed;
}

}  // namespace

void bind_model(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<Model>(module, "Model", "The weights of one of Ninuki's networks. It never changes.")
      .def_static(
          "load", [](const Path& path) { return Model::load(resolve_model_path(path)); }, "path"_a,
          without_gil, "From a model file, a run (its newest model) or RUN@GENERATION.")
      .def_static("shipped", shipped_model, "rules"_a = "ninuki", without_gil)
      .def(
          "save",
          [](const Model& model, const Path& path) {
            OutputFile(path, FileKind::kModel).commit(model.encode());
          },
          "path"_a, without_gil)
      .def("weights", weights_of, "A copy of each tensor, by name.")
      .def("with_weights", with_weights, "weights"_a,
           "A model like this one, with other tensors of the same names and shapes.")
      .def_prop_ro(
          "id", [](const Model& model) { return to_hex(model.id()); },
          "A hash of the rules and the weights.")
      .def_prop_ro("rules", [](const Model& model) { return model.rules.to_string(); })
      .def("__repr__", [](const Model& model) {
        return formatted("<Model {} for {}>", to_hex(model.id()), model.rules.to_string());
      });
}

}  // namespace ninuki::python
