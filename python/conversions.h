#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/fields.h"
#include "base/json.h"

// Between Python's values and ours. All of it needs the GIL, unless it says otherwise.
namespace ninuki::python {

namespace nb = nanobind;
using nb::literals::operator""_a;  // NOLINT(misc-unused-using-decls): for the files that bind.

using Dict = nb::typed<nb::dict, nb::str, nb::any>;
using Extents = std::vector<size_t>;

Dict to_dict(const Json& json);

// Keyword arguments, or a dict, as config keys.
std::vector<Setting> settings_of(const nb::dict& keys, const std::string& where);

// Outside these limits, the argument of that name is a user error.
void check_range(const char* name, int64_t value, int64_t low, int64_t high);

// Gives a Python warning, from any thread, with or without the GIL.
void warn(const std::string& message);

// Numbers to fill in, with or without the GIL, and then to hand to NumPy.
template <class Number>
class NewArray {
 public:
  using Array = nb::ndarray<nb::numpy, Number>;

  explicit NewArray(Extents extents) : extents_(std::move(extents)) {
    for (const size_t extent : extents_) size_ *= extent;
    numbers_.reset(static_cast<Number*>(operator new(size_ * sizeof(Number))));
  }

  std::span<Number> all() { return {numbers_.get(), size_}; }
  // What the first index picks.
  std::span<Number> row(size_t index) {
    const size_t length = size_ / extents_[0];
    return all().subspan(index * length, length);
  }

  Array release() {
    const nb::capsule owner(numbers_.get(), [](void* numbers) noexcept { Free()(numbers); });
    return Array(numbers_.release(), extents_.size(), extents_.data(), owner);
  }

 private:
  struct Free {
    void operator()(void* numbers) const { operator delete(numbers); }
  };

  Extents extents_;
  size_t size_ = 1;
  std::unique_ptr<Number, Free> numbers_;
};

template <class Number>
struct Numbers {
  std::vector<int64_t> shape;
  std::vector<Number> values;  // Row-major.
};

// From anything that numpy.asarray takes. Numbers of another kind are a user error that names
// `what`, so that 1.5 never becomes 1.
Numbers<float> floats_of(nb::handle array, const std::string& what);
Numbers<int64_t> integers_of(nb::handle array, const std::string& what);
// As Python shows it: "(3, 4)".
std::string shape_text(const std::vector<int64_t>& shape);

}  // namespace ninuki::python
