#include "pages/solution_page.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "report/chart.hpp"

namespace lasius::cli {
namespace {

std::string route_of(const Tsp& problem, const std::vector<int>& tour) {
  if (problem.points.size() != tour.size()) return "";
  const bool on_earth =
      problem.distance == Distance::great_circle || problem.distance == Distance::geo;
  double latitude = 0;
  for (const auto& point : problem.points) latitude += point[0] / static_cast<double>(tour.size());
  // An equirectangular map, true to scale at the mean latitude.
  const double longitude_scale = std::cos(latitude * std::numbers::pi / 180);
  std::vector<Point> stops;
  std::vector<std::string> names;
  for (const int city : tour) {
    const auto& point = problem.points[city];
    stops.push_back(on_earth ? Point{point[1] * longitude_scale, point[0]}
                             : Point{point[0], point[1]});
    if (!problem.names.empty()) names.push_back(problem.names[city]);
  }
  return draw_route(stops, names, !problem.is_path());
}

}  // namespace

Page solution_page(const std::string& name, const Instance& instance,
                   std::span<const MethodRuns> all, const std::string& progress) {
  const auto& best = best_of(all).best();
  Page page("Solving " + name, describe(instance) + '.');
  page.figures({{"cost", best.feasible ? fmt::format("{:.10g}", best.value) : "no tour found"},
                {"solutions built", std::to_string(best.evaluations)},
                {"time", duration_text(best.elapsed)}});
  if (const auto* tsp = std::get_if<Tsp>(&instance))
    page.section("The route", route_of(*tsp, best.best));
  if (all.size() > 1 || all.front().runs.size() > 1)
    page.section("Methods", html_table(comparison_rows(all)));
  page.section("Progress", progress);
  return page;
}

}  // namespace lasius::cli
