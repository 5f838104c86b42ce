#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <vector>

#include "lasius/error.hpp"
#include "lasius/run.hpp"
#include "python/binding/interpreter.hpp"

// The module lasius._core. It takes arrays as plain buffers, and so fits any version of NumPy.
namespace lasius::python {

void bind_models(py::module_& module);
void bind_search(py::module_& module);
void bind_problems(py::module_& module);
void bind_walks(py::module_& module);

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

/// Raises each as a warning.
void warn_of(const std::vector<Notice>& notices);

/// In the words of scipy's OptimizeResult.
template <class Solution, class Shown>
py::dict describe(const Result<Solution>& result, const Shown& x) {
  using namespace py::literals;
  return py::dict("x"_a = x, "fun"_a = result.value, "success"_a = result.feasible,
                  "reason"_a = std::string(to_string(result.reason)), "nit"_a = result.generations,
                  "nfev"_a = result.evaluations);
}

template <class Solution>
py::dict describe(const Result<Solution>& result) {
  return describe(result, result.best);
}

}  // namespace lasius::python
