#include "report/trail_section.hpp"

#include <algorithm>
#include <functional>

#include "report/chart.hpp"

namespace lasius {
namespace {

struct NamedShare {
  std::string name;
  double share;
};

/// A line from 0 for each of the greatest shares, with the greatest on top.
std::string strongest_trails(std::vector<NamedShare> trails) {
  constexpr std::size_t most_shown = 15;
  constexpr int height_of_a_row = 22;
  constexpr int height_of_axis = 70;
  std::erase_if(trails, [](const NamedShare& trail) { return trail.share <= 0; });
  std::ranges::stable_sort(trails, std::greater{}, &NamedShare::share);
  trails.resize(std::min(trails.size(), most_shown));
  std::ranges::reverse(trails);

  Chart chart{.x = {.title = "% of the held-out gain", .includes = {0}},
              .width = half_page_width,
              .height = height_of_axis + height_of_a_row * static_cast<int>(trails.size())};
  Series ends{.look = Series::Look::marks};
  for (const auto& [name, share] : trails) {
    const auto place = static_cast<double>(chart.y.labels.size());
    chart.y.labels.push_back(name);
    ends.points.push_back({100 * share, place});
    chart.series.push_back({.points = {{0, place}, ends.points.back()}});
  }
  chart.series.push_back(ends);
  return draw(chart);
}

}  // namespace

void add_trail_section(const Trained& trained, Page& page) {
  const ColumnTrails& trails = trained.trails;
  if (trails.columns.empty()) return;
  const std::vector<Column>& inputs = trained.model.inputs();
  std::vector<NamedShare> columns;
  columns.reserve(inputs.size());
  for (std::size_t input = 0; input < inputs.size(); ++input)
    columns.push_back({inputs[input].name, trails.columns[input]});
  std::vector<NamedShare> pairs;
  pairs.reserve(trails.pairs.size());
  for (const auto& [first, second, share] : trails.pairs)
    pairs.push_back({inputs[first].name + " + " + inputs[second].name, share});
  page.section(
      "What the ants found",
      side_by_side(figure("Trails on columns", strongest_trails(columns)) +
                       figure("Pairs of columns that gain in one tree", strongest_trails(pairs)),
                   /*are_wide=*/true));
}

}  // namespace lasius
