#include <system_error>

#include "base/version.h"
#include "python/bindings.h"

namespace ninuki::python {
namespace {

void raise_as(PyObject* type, std::string_view message) {
  // A message may quote a file's own bytes.
  PyErr_SetObject(
      type, nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace")).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const UserError& error) {
    raise_as(PyExc_ValueError, error.what());
  } catch (const std::system_error& error) {
    raise_as(PyExc_OSError, error.what());
  }
}

}  // namespace

NB_MODULE(ninuki, module) {
  module.doc() = "Ninuki-renju and Pente: the board, models, search, self-play and matches.";
  module.attr("__version__") = std::string(kProgramVersion);
  // Objects that a program leaves alive at its exit are no fault of its.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  // A type comes before the signatures that name it.
  for (const auto bind : {bind_board, bind_records, bind_environment, bind_model, bind_network,
                          bind_search, bind_arena, bind_samples, bind_self_play}) {
    bind(module);
  }
}

}  // namespace ninuki::python
