// Tours, assignments and itemsets.
#include <climits>

#include "lasius/internal/solve_methods.hpp"
#include "lasius/internal/triangle.hpp"
#include "lasius/mining.hpp"
#include "lasius/qap.hpp"
#include "lasius/tsp.hpp"
#include "python/binding/options.hpp"
#include "python/binding/waiting.hpp"

namespace lasius::python {
namespace {

void mirror_empty_half(Tsp& problem, const py::dict& options) {
  std::optional<bool> is_triangle;
  read_option(options, "triangle", is_triangle);
  const EmptyHalf half = empty_half_of(problem.costs, problem.cities());
  if (half == EmptyHalf::zeros && !is_triangle) {
    throw OptionError(
        "one half of costs has only zeros; triangle=True mirrors the other half, and "
        "triangle=False takes them as costs");
  }
  if (is_triangle.value_or(true)) mirror_triangle(problem.costs, problem.cities());
}

SolveMethod solve_method_of(const py::dict& options) {
  const std::optional<Value> given = value_of(options, "method");
  SolveMethod method = given ? read_solve_method(*given) : SolveMethod{};
  warn_of(method.notices());
  return method;
}

/// `points` has three coordinates for each.
py::dict solve_tour(const py::buffer& points, const py::buffer& costs, const py::dict& options,
                    const py::object& progress) {
  Tsp problem{.costs = items_of<double>(costs)};
  mirror_empty_half(problem, options);
  const std::vector<double> coordinates = items_of<double>(points);
  for (std::size_t at = 0; at + 2 < coordinates.size(); at += 3) {
    problem.points.push_back({coordinates[at], coordinates[at + 1], coordinates[at + 2]});
  }
  if (const auto distance = value_of(options, "distance"))
    problem.distance = distance->choose<Distance>(
        {{"euclidean", Distance::euclidean}, {"great-circle", Distance::great_circle}});
  read_option(options, "open", problem.open);
  for (const auto& [name, end] : {std::pair("first", &problem.first), {"last", &problem.last}}) {
    std::optional<std::size_t> city;
    read_option(options, name, city);
    if (city) *end = static_cast<int>(std::min<std::size_t>(*city, INT_MAX));
  }
  auto work = [own = std::move(problem), method = solve_method_of(options)](const RunOptions& run) {
    return minimize(own, method.for_tours(run));
  };
  return describe(result_of(std::move(work), run_options_of(options), progress));
}

py::dict solve_assignment(std::size_t size, const py::buffer& flows, const py::buffer& distances,
                          const py::dict& options, const py::object& progress) {
  auto work = [problem = Qap{size, items_of<double>(flows), items_of<double>(distances)},
               method = solve_method_of(options)](const RunOptions& run) {
    return minimize(problem, method.for_assignments(run));
  };
  return describe(result_of(std::move(work), run_options_of(options), progress));
}

py::tuple mine_baskets(std::size_t items, std::vector<std::vector<int>> contents,
                       const py::dict& given) {
  MiningOptions options;
  read_option(given, "min_support", options.min_support);
  read_option(given, "min_confidence", options.min_confidence);
  read_option(given, "max_length", options.max_length);
  read_option(given, "max_results", options.max_results);
  read_option(given, "threads", options.threads);
  Baskets baskets{.names = std::vector<std::string>(items), .contents = std::move(contents)};
  const Mined mined = result_of([own = std::move(baskets), options](const RunOptions& /*run*/) {
    return mine(own, options);
  });
  py::list itemsets;
  for (const Itemset& itemset : mined.itemsets)
    itemsets.append(py::make_tuple(itemset.items, itemset.count));
  py::list rules;
  for (const Rule& rule : mined.rules) {
    rules.append(py::make_tuple(rule.given, rule.then, rule.support, rule.confidence, rule.lift));
  }
  return py::make_tuple(itemsets, rules);
}

}  // namespace

void bind_problems(py::module_& module) {
  module.def("solve_tour", solve_tour);
  module.def("solve_assignment", solve_assignment);
  module.def("mine", mine_baskets);
}

}  // namespace lasius::python
