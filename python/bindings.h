#pragma once

#include "python/conversions.h"

// Each adds the classes and functions of one file to the module.
namespace ninuki::python {

void bind_board(nb::module_& module);
void bind_records(nb::module_& module);
void bind_environment(nb::module_& module);
void bind_model(nb::module_& module);
void bind_network(nb::module_& module);
void bind_search(nb::module_& module);
void bind_arena(nb::module_& module);
void bind_samples(nb::module_& module);
void bind_self_play(nb::module_& module);

}  // namespace ninuki::python
