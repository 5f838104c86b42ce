#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <type_traits>
#include <vector>

#include "core/checks.hpp"
#include "lasius/error.hpp"
#include "lasius/run.hpp"
#include "python/binding/interpreter.hpp"

// The module lasius._core. It takes arrays as plain buffers, and so fits any version of NumPy.
namespace lasius::python {

void bind_tables(py::module_& module);
void bind_search(py::module_& module);
void bind_problems(py::module_& module);

/// The items of a contiguous buffer, whose type the Python side has seen to.
template <class Item>
std::vector<Item> items_of(const py::buffer& buffer) {
  const py::buffer_info view = buffer.request();
  const bool is_flat = view.ndim == 1 && (view.size <= 1 || view.strides.front() == view.itemsize);
  if (!is_flat || view.itemsize != sizeof(Item)) throw py::type_error("expected a flat array");
  const auto* first = static_cast<const Item*>(view.ptr);
  return {first, first + view.size};
}

/// For numpy.frombuffer.
inline py::bytearray bytes_of(const std::vector<double>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)};
}

/// What Python must give for a field of this type.
template <class Field>
const char* rule_for(const Field& /*field*/) {
  if constexpr (requires {
                  typename Field::value_type;
                  Field().has_value();
                }) {
    return rule_for(typename Field::value_type{});
  } else if constexpr (std::is_same_v<Field, bool>) {
    return "True or False";
  } else if constexpr (std::is_integral_v<Field>) {
    return "a whole number of 0 or more";
  } else if constexpr (std::is_floating_point_v<Field>) {
    return "a number";
  } else if constexpr (std::is_same_v<Field, std::string>) {
    return "a text";
  } else if constexpr (requires { typename Field::mapped_type; }) {
    return "a dict of numbers, or 'balanced'";
  } else {
    return "a list of whole numbers";
  }
}

/// Sets the field, unless the options lack the name or have None for it.
template <class Field>
void read_option(const py::dict& options, const char* name, Field& field) {
  if (!options.contains(name) || options[name].is_none()) return;
  try {
    field = options[name].cast<Field>();
  } catch (const py::cast_error&) {
    detail::fail<OptionError>("{} is {}, but must be {}", name,
                              std::string(py::repr(options[name])), rule_for(field));
  }
}

RunOptions run_options_of(const py::dict& options);

/// Raises each as a warning.
void warn_of(const std::vector<Notice>& notices);

/// In the words of scipy's OptimizeResult.
template <class Solution>
py::dict describe(const Result<Solution>& result) {
  using namespace py::literals;
  return py::dict("x"_a = result.best, "fun"_a = result.value, "success"_a = result.feasible,
                  "reason"_a = std::string(to_string(result.reason)), "nit"_a = result.generations,
                  "nfev"_a = result.evaluations);
}

}  // namespace lasius::python
