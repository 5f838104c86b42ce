#include "python/binding/options.hpp"

#include <fmt/format.h>

namespace lasius::python {

/// lasius._options.plain has made each value a text, or a list of texts.
std::optional<Value> value_of(const py::dict& given, const std::string& name) {
  if (!given.contains(name) || given[name.c_str()].is_none()) return std::nullopt;
  const py::object value = given[name.c_str()];
  if (py::isinstance<py::str>(value)) return Value{name, value.cast<std::string>()};
  const auto items = value.cast<std::vector<std::string>>();
  return Value{name, fmt::format("{}", fmt::join(items, ",")), items};
}

void read_options(const py::dict& given, const Options& declared) {
  for (const Option& option : declared) {
    if (const std::optional<Value> value = value_of(given, option.name)) option.read(*value);
  }
}

RunOptions run_options_of(const py::dict& given) {
  RunOptions run;
  read_options(given, options_of(run));
  read_option(given, "maxfev", run.max_evaluations);
  read_option(given, "maxiter", run.max_generations);
  // It may be infinite, unlike the numbers that a Value reads.
  if (const std::optional<Value> value = value_of(given, "stop_at"))
    run.stop_at = py::float_(py::str(value->text));
  return run;
}

}  // namespace lasius::python
