#include "report/design_sections.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "report/chart.hpp"
#include "report/designs.hpp"

namespace lasius {
namespace {

using PlaceOfDesign = std::function<double(const TriedDesign&)>;

/// Each design's error against some measure of it, with a line along the best so far by that
/// measure. Only designs that were scored on all folds count for the line, since a few folds may be
/// lucky.
std::string design_chart(std::span<const TriedDesign> all, Axis x, const PlaceOfDesign& place_of) {
  Series stopped{.look = Series::Look::dots, .colour = 4, .name = "stopped early"};
  Series complete{.look = Series::Look::dots, .colour = 0, .name = "scored on all folds"};
  Series chosen{.look = Series::Look::marks, .colour = 1, .name = "in the model"};
  for (const TriedDesign& tried : all) {
    const Point point{place_of(tried), tried.error};
    (tried.folds == all.front().folds ? complete : stopped).points.push_back(point);
    if (tried.design.share > 0) chosen.points.push_back(point);
  }
  std::ranges::sort(complete.points);
  Series best{.colour = 0};
  double least = HUGE_VAL;
  for (const auto& [place, error] : complete.points) {
    if (!best.points.empty()) best.points.push_back({place, least});
    least = std::min(least, error);
    best.points.push_back({place, least});
  }
  return draw(
      {.x = std::move(x), .y = {"held-out error"}, .series = {best, stopped, complete, chosen}});
}

bool sizes_span_decades(std::span<const TriedDesign> all) {
  constexpr std::size_t widest_linear_ratio = 50;
  const auto [least, most] = std::ranges::minmax_element(all, {}, &TriedDesign::weights);
  return most->weights > widest_linear_ratio * least->weights;
}

}  // namespace

void add_design_sections(const Trained& trained, Page& page) {
  constexpr std::size_t most_columns = 500;
  const Model& model = trained.model;
  if (model.designs().empty() && trained.tried.empty()) return;
  const std::string summary = paragraph(describe_search(trained));
  page.section("Designs",
               model.designs().empty() ? summary : summary + html_table(design_rows(model)));
  if (!trained.tried.empty()) {
    page.section("Error over time",
                 design_chart(trained.tried, {"seconds"},
                              [](const TriedDesign& tried) { return tried.elapsed.count(); }));
    page.section(
        "Error against size",
        design_chart(
            trained.tried,
            {.title = "weights of one network", .logarithmic = sizes_span_decades(trained.tried)},
            [](const TriedDesign& tried) { return static_cast<double>(tried.weights); }));
  }
  if (!model.designs().empty())
    page.section("Columns", html_table(column_rows(model, most_columns)));
}

}  // namespace lasius
