#include "pages/tuning_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "options/variable_spec.hpp"
#include "report/chart.hpp"
#include "tuning/tuning_result.hpp"

namespace lasius::cli {
namespace {

using LoggedRuns = std::vector<const EvaluationLog::Entry*>;
using Figures = std::vector<std::pair<std::string, std::string>>;

Chart variable_chart(const Space& space, std::size_t j, const Result<std::vector<double>>& result,
                     const LoggedRuns& runs) {
  Series tried{.look = Series::Look::dots};
  for (const EvaluationLog::Entry* run : runs) {
    if (applies(space, j, run->point))
      tried.points.push_back({run->point[j], run->numbers.front()});
  }
  Series best{.look = Series::Look::marks, .colour = 1};
  if (applies(space, j, result.best)) best.points.push_back({result.best[j], result.value});
  const Variable& variable = space[j];
  const Axis axis{.title = variable.name(),
                  .logarithmic = variable.kind() == Variable::Kind::log ||
                                 variable.kind() == Variable::Kind::log_integer,
                  .labels = variable.labels()};
  Chart chart{.x = axis,
              .y = {"objective"},
              .series = {tried, best},
              .width = half_page_width,
              .height = 240};
  chart.y.logarithmic = spans_decades(chart.series);
  return chart;
}

/// Runs far behind the front are left out, or they would squeeze it into a corner.
Chart front_chart(const std::vector<FrontPoint>& front, const LoggedRuns& runs, std::size_t x,
                  std::size_t y) {
  Series on_front{.look = Series::Look::marks, .colour = 1, .name = "the front"};
  for (const FrontPoint& member : front)
    on_front.points.push_back({member.values[x], member.values[y]});
  const auto is_near = [&](const Point& point, std::size_t axis) {
    const auto [low, high] =
        std::ranges::minmax(on_front.points, {}, [&](const Point& own) { return own.at(axis); });
    const double range = high.at(axis) - low.at(axis);
    return range == 0 ||
           std::abs(point.at(axis) - std::midpoint(low.at(axis), high.at(axis))) <= range;
  };
  Series tried{.look = Series::Look::dots, .name = "runs near it"};
  for (const EvaluationLog::Entry* run : runs) {
    const Point point{run->numbers[x], run->numbers[y]};
    if (is_near(point, 0) && is_near(point, 1)) tried.points.push_back(point);
  }
  return {.x = {fmt::format("value{}", x + 1)},
          .y = {fmt::format("value{}", y + 1)},
          .series = {tried, on_front},
          .height = 380};
}

void add_front(const Colony& colony, const LoggedRuns& runs, Page& page) {
  constexpr std::size_t most_plotted_objectives = 6;
  const std::size_t objectives = std::min(colony.options().objectives, most_plotted_objectives);
  const std::vector<FrontPoint> front = colony.front();
  std::string charts;
  for (std::size_t y = 1; y < objectives; ++y) {
    for (std::size_t x = 0; x < y; ++x) {
      Chart chart = front_chart(front, runs, x, y);
      if (objectives > 2) chart.width = half_page_width;
      charts += draw(chart);
    }
  }
  page.section("The Pareto front", charts);
  page.section("Its points", html_table(front_rows(colony)));
}

void add_best_point(const Colony& colony, const LoggedRuns& runs, const std::string& progress,
                    Page& page) {
  const Space& space = colony.space();
  const Result<std::vector<double>> result = colony.result();
  std::string charts;
  for (std::size_t j = 0; j < space.size(); ++j)
    charts += draw(variable_chart(space, j, result, runs));
  page.section("The best point", html_table(best_point_rows(result, space)));
  page.section("Progress", progress);
  page.section("Each variable against the objective",
               charts + "<p>The large dot is the best point.</p>");
}

}  // namespace

Page tuning_page(const Colony& colony, const EvaluationLog& log, const std::string& progress) {
  const Result<std::vector<double>> result = colony.result();
  const bool has_front = colony.options().objectives > 1;
  Page page("Tuning", result.feasible ? fmt::format("It ended by {}.", to_string(result.reason))
                                      : "Nothing feasible was found; this is the nearest point.");
  Figures figures{{"best value", fmt::format("{:.8g}", result.value)}};
  if (has_front) figures = {{"points on the front", std::to_string(colony.front().size())}};
  if (!std::isnan(result.standard_error))
    figures.emplace_back("its standard error", fmt::format("{:.2g}", result.standard_error));
  figures.emplace_back("evaluations", std::to_string(result.evaluations));
  figures.emplace_back("failed", std::to_string(result.failed_evaluations));
  figures.emplace_back("time", duration_text(result.elapsed));
  page.figures(figures);
  if (has_front) {
    add_front(colony, log.runs(), page);
  } else {
    add_best_point(colony, log.runs(), progress, page);
  }
  return page;
}

}  // namespace lasius::cli
