#include <algorithm>

#include "base/output_file.h"
#include "python/bindings.h"
#include "python/observation.h"
#include "training/datasets/sample_table.h"

namespace ninuki::python {
namespace {

using Arrays = std::map<std::string, nb::typed<nb::object, nb::any>>;

Arrays columns_of(const SampleTable& table) {
  const nb::module_ numpy = nb::module_::import_("numpy");
  const std::map<char, std::string> kinds = {{'F', "float"}, {'I', "int"}, {'U', "uint"}};
  Arrays arrays;
  for (const RawTensor& tensor : table.tensors()) {
    const nb::bytearray bytes(tensor.bytes.data(), tensor.bytes.size());
    arrays[tensor.name] =
        numpy.attr("frombuffer")(bytes, kinds.at(tensor.type[0]) + tensor.type.substr(1))
            .attr("reshape")(tensor.shape);
  }
  return arrays;
}

Arrays dense_of(const SampleTable& table) {
  const size_t count = table.size();
  const auto size = static_cast<size_t>(table.rules.size);
  NewArray<int8_t> observations({count, kPlanes, size, size});
  NewArray<bool> legal({count, size * size});
  NewArray<float> policy({count, size * size});
  NewArray<float> value({count});
  {
    const nb::gil_scoped_release others_may_run;
    std::ranges::fill(policy.all(), 0.0F);
    for (size_t i = 0; i < count; ++i) {
      const Sample sample = table.sample(i);
      write_observation(sample.board, observations.row(i));
      write_legal_mask(sample.board, legal.row(i));
      for (const MoveShare& target : sample.policy) {
        policy.row(i)[action_of(target.move, table.rules.size)] += target.fraction();
      }
      value.all()[i] = sample.value;
    }
  }
  Arrays arrays;
  arrays["observations"] = nb::cast(observations.release());
  arrays["legal"] = nb::cast(legal.release());
  arrays["policy"] = nb::cast(policy.release());
  arrays["value"] = nb::cast(value.release());
  return arrays;
}

}  // namespace

void bind_samples(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<SampleTable>(module, "Samples", "Positions, with what a network should say of each.")
      .def_static("load", &SampleTable::load, "path"_a, without_gil,
                  "From a file that `export` or `save` wrote.")
      .def(
          "save",
          [](const SampleTable& table, const Path& path) {
            OutputFile(path, FileKind::kSamples).commit(table.encode());
          },
          "path"_a, without_gil, "As a file that `fit` and `train --learn-from` take.")
      .def("dense", dense_of, "Arrays to train on: observations, legal, policy and value.")
      .def("tensors", columns_of, "Every column of the file, with the searches' raw values.")
      .def("__len__", &SampleTable::size)
      .def_prop_ro("rules", [](const SampleTable& table) { return table.rules.to_string(); });
}

}  // namespace ninuki::python
