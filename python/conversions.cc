#include "python/conversions.h"

namespace ninuki::python {
namespace {

// `kinds` are NumPy's letters for the kinds of number that may become a `dtype`.
template <class Number>
Numbers<Number> numbers_of(nb::handle given, const std::string& what, std::string_view kinds,
                           const char* dtype) {
  const nb::object array = nb::module_::import_("numpy").attr("asarray")(given);
  if (kinds.find(nb::cast<std::string>(array.attr("dtype").attr("kind"))) ==
      std::string_view::npos) {
    throw UserError("{}: expected numbers like {}, and got {}", what, dtype,
                    nb::cast<std::string>(array.attr("dtype").attr("name")));
  }
  const auto view = nb::cast<nb::ndarray<const Number, nb::c_contig>>(
      array.attr("astype")(dtype, "order"_a = "C"));
  return {.shape = {view.shape_ptr(), view.shape_ptr() + view.ndim()},
          .values = {view.data(), view.data() + view.size()}};
}

}  // namespace

Dict to_dict(const Json& json) {
  return nb::cast<nb::dict>(nb::module_::import_("json").attr("loads")(to_line(json)));
}

std::vector<Setting> settings_of(const nb::dict& keys, const std::string& where) {
  std::vector<Setting> settings;
  for (const auto [key, value] : keys) {
    if (value.is_none()) continue;
    auto text = nb::cast<std::string>(nb::str(value));
    if (nb::isinstance<nb::bool_>(value)) text = nb::cast<bool>(value) ? "true" : "false";
    settings.push_back({.key = nb::cast<std::string>(nb::str(key)), .value = text, .where = where});
  }
  return settings;
}

void check_range(const char* name, int64_t value, int64_t low, int64_t high) {
  if (value >= low && value <= high) return;
  throw UserError("{}: {} is not from {} to {}", name, value, low, high);
}

void warn(const std::string& message) {
  const nb::gil_scoped_acquire gil;
  nb::module_::import_("warnings")
      .attr("warn")(
          nb::bytes(message.data(), message.size()).attr("decode")("errors"_a = "replace"));
}

Numbers<float> floats_of(nb::handle array, const std::string& what) {
  return numbers_of<float>(array, what, "fiu", "float32");
}

Numbers<int64_t> integers_of(nb::handle array, const std::string& what) {
  return numbers_of<int64_t>(array, what, "iu", "int64");
}

std::string shape_text(const std::vector<int64_t>& shape) {
  return nb::repr(nb::tuple(nb::cast(shape))).c_str();
}

}  // namespace ninuki::python
