// The continuous search. Python evaluates the points itself, between `ask` and `tell`.
#include <pybind11/stl/filesystem.h>

#include "python/binding/options.hpp"

namespace lasius::python {
namespace {

using Numbers = std::vector<double>;

Colony new_colony(const Space& space, std::vector<Numbers> start,
                  const std::vector<std::tuple<Numbers, double, double>>& linear,
                  const py::dict& given) {
  SolverOptions options{.run = run_options_of(given), .start = std::move(start)};
  for (const auto& [weights, lower, upper] : linear)
    options.linear_constraints.push_back({weights, lower, upper});
  if (const auto method = value_of(given, "algorithm")) read_method(*method).apply(options);
  read_option(given, "maximize", options.maximize);
  read_option(given, "equality_tolerance", options.equality_tolerance);
  read_option(given, "objectives", options.objectives);
  read_option(given, "noisy", options.noisy);
  read_option(given, "costly", options.costly);
  if (auto* hybrid = std::get_if<Hybrid>(&options.method)) read_option(given, "ants", hybrid->ants);
  if (auto* plain = std::get_if<AcoR>(&options.method)) read_option(given, "ants", plain->ants);
  if (auto* guided = std::get_if<AcoRg>(&options.method)) read_option(given, "ants", guided->ants);
  return Colony(space, options);
}

/// Point after point.
py::bytearray ask_points(Colony& colony) {
  Numbers all;
  {
    const Unlocked unlocked;
    for (const std::span<const double> point : colony.ask())
      all.insert(all.end(), point.begin(), point.end());
  }
  return bytes_of(all);
}

/// Each but the last has a row for each point.
void tell_results(Colony& colony, const std::vector<Numbers>& values,
                  const std::vector<Numbers>& at_most_zero, const std::vector<Numbers>& equal_zero,
                  const Numbers& gradients, bool are_residuals) {
  std::vector<Evaluation> evaluations;
  for (std::size_t i = 0; i < values.size(); ++i) {
    Evaluation& evaluation = evaluations.emplace_back(
        Evaluation{.at_most_zero = at_most_zero.at(i), .equal_zero = equal_zero.at(i)});
    if (are_residuals) {
      evaluation.value = 0;
      evaluation.residuals = values[i];
    } else if (colony.options().objectives > 1) {
      evaluation.objectives = values[i];
    } else {
      evaluation.value = values[i].at(0);
    }
  }
  colony.tell(evaluations, gradients);
}

py::dict result_of_colony(const Colony& colony) {
  const Result<Numbers> result = colony.result();
  py::dict answer = describe(result);
  if (colony.options().noisy) answer["standard_error"] = result.standard_error;
  answer["standard_errors"] = result.standard_errors;
  return answer;
}

std::vector<std::pair<Numbers, Numbers>> front_of(const Colony& colony) {
  std::vector<std::pair<Numbers, Numbers>> front;
  for (const FrontPoint& member : colony.front()) front.emplace_back(member.point, member.values);
  return front;
}

}  // namespace

void bind_search(py::module_& module) {
  py::class_<Variable>(module, "Variable")
      .def_static(
          "real",
          [](const std::string& name, double lower, double upper, std::pair<double, double> start) {
            return Variable::real(name, lower, upper, {start.first, start.second});
          })
      .def_static("log", &Variable::log)
      .def_static("integer", &Variable::integer)
      .def_static("log_integer", &Variable::log_integer)
      .def_static("ordered", &Variable::ordered)
      .def_static("categorical", &Variable::categorical);
  py::class_<Colony>(module, "Colony")
      .def(py::init(&new_colony))
      .def_static("load",
                  [](const std::filesystem::path& path, const py::dict& options) {
                    return Colony::load(path, run_options_of(options));
                  })
      .def("save", &Colony::save)
      .def("done", &Colony::done)
      .def("ask", ask_points)
      .def("tell", tell_results, py::call_guard<Unlocked>())
      .def("result", result_of_colony)
      .def("front", front_of);
}

}  // namespace lasius::python
