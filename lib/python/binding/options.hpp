#pragma once

#include <optional>

#include "lasius/internal/methods.hpp"
#include "lasius/internal/options.hpp"
#include "python/binding/binding.hpp"

// Python's options, read by the declarations that the command uses too.
namespace lasius::python {

/// As the command would get it. Empty if the options lack the name or have None for it.
std::optional<Value> value_of(const py::dict& given, const std::string& name);

void read_options(const py::dict& given, const Options& declared);

/// Sets the field, unless the option is absent.
template <class Field>
void read_option(const py::dict& given, const std::string& name, Field& field) {
  if (const std::optional<Value> value = value_of(given, name)) value->read(field);
}

RunOptions run_options_of(const py::dict& given);

}  // namespace lasius::python
