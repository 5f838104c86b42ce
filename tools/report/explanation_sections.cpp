#include "report/explanation_sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "report/chart.hpp"
#include "report/class_tables.hpp"
#include "report/effects.hpp"
#include "report/time_text.hpp"

namespace lasius {
namespace {

constexpr std::size_t most_effect_classes = 4;

std::string importance_table(const Model& model, std::span<const ColumnEffect> columns) {
  const double greatest = columns.front().importance;
  std::string html = "<table><tr><th>column</th><th>importance</th><th>spread</th><th></th></tr>\n";
  for (const ColumnEffect& column : columns) {
    const double percent = greatest > 0 ? std::max(100 * column.importance / greatest, 0.0) : 0;
    html += fmt::format(
        R"(<tr><td>{}</td><td>{}</td><td>{}</td><td class="bar"><span style="width:{:.1f}%"></span></td></tr>)",
        isolated(model.inputs()[column.input].name), number_text(column.importance),
        number_text(column.spread, 2), percent);
  }
  return html + "</table>";
}

/// How an input's numbers are shown.
struct ValueAxis {
  Axis axis{};
  double unit = 1;
};

ValueAxis value_axis_of(const Column& input, std::span<const double> values) {
  constexpr double seconds_an_hour = 3'600;
  if (!input.is_time()) return {};
  const bool are_clock_times = values.front() >= 0 && values.back() <= seconds_a_day;
  return are_clock_times ? ValueAxis{{"hour"}, seconds_an_hour}
                         : ValueAxis{{.of_days = true}, seconds_a_day};
}

/// The least and the greatest effect that is shown, so that all plots can have one scale.
std::vector<double> range_of_effects(const Model& model, std::span<const ColumnEffect> columns) {
  std::vector<double> shown;
  for (const ColumnEffect& column : columns) {
    if (column.values.empty()) continue;
    for (const std::size_t output : shown_outputs(model, column, most_effect_classes)) {
      for (const std::vector<double>& outputs : column.effects) shown.push_back(outputs[output]);
    }
  }
  if (shown.empty()) return {};
  return {std::ranges::min(shown), std::ranges::max(shown)};
}

/// Numbers give a curve. Labels give a row each, with the commonest on top.
std::string effect_plot(const Model& model, const ColumnEffect& column,
                        const std::vector<double>& range) {
  constexpr int height_without_labels = 60;
  constexpr int height_of_a_label = 18;
  const Column& input = model.inputs()[column.input];
  const bool of_labels = !input.labels.empty();
  const bool of_classes = model.task() == Task::classification;
  const Axis answer{.title = of_classes ? "mean probability" : "mean prediction",
                    .includes = range};
  const ValueAxis along = value_axis_of(input, column.values);
  const std::size_t count = column.values.size();

  Chart chart{
      .x = along.axis, .y = answer, .width = half_page_width, .height = 220, .widest_label = 20};
  if (of_labels) {
    chart.x = answer;
    chart.y = {};
    chart.height = height_without_labels + height_of_a_label * static_cast<int>(count);
    for (std::size_t k = count; k-- > 0;)
      chart.y.labels.push_back(input.labels[static_cast<std::size_t>(column.values[k])]);
  }
  for (const std::size_t output : shown_outputs(model, column, most_effect_classes)) {
    Series series{.look = of_labels ? Series::Look::marks : Series::Look::line,
                  .colour = chart.series.size(),
                  .name = of_classes ? model.target().labels[output] : ""};
    for (std::size_t k = 0; k < count; ++k) {
      const double effect = column.effects[k][output];
      series.points.push_back(of_labels ? Point{effect, static_cast<double>(count - 1 - k)}
                                        : Point{column.values[k] / along.unit, effect});
    }
    chart.series.push_back(std::move(series));
  }
  return figure(input.name, draw(chart));
}

std::string effects_caption(const Model& model) {
  if (model.task() == Task::regression)
    return "The mean prediction if all rows had one value of the column.";
  const auto positive = positive_class_of(model);
  return fmt::format("The mean probability if all rows had one value of the column, for {}.",
                     positive ? "'" + model.target().labels[*positive] + "'"
                              : "the classes that it moves the most");
}

}  // namespace

void add_explanation_sections(const Model& model, const Explanation& explanation,
                              std::string_view rows, Page& page) {
  constexpr std::size_t most_listed = 40;
  constexpr std::size_t most_plots = 12;
  const std::span all(explanation.columns);
  const std::string selection =
      all.size() > most_listed
          ? fmt::format(" These are the first {} of {} columns.", most_listed, all.size())
          : "";
  page.section(
      "Importances",
      paragraph(fmt::format("The rise in the {} of {} when a column is shuffled, on {} {}.{}",
                            error_name(model), number_text(explanation.error), explanation.rows,
                            rows, selection)) +
          importance_table(model, all.first(std::min(all.size(), most_listed))));

  const auto plotted = all.first(std::min(all.size(), most_plots));
  const std::vector<double> range = range_of_effects(model, plotted);
  std::string plots;
  for (const ColumnEffect& column : plotted) {
    if (column.values.size() > 1) plots += effect_plot(model, column, range);
  }
  if (plots.empty()) return;
  page.section("Effects",
               paragraph(effects_caption(model)) + side_by_side(plots, /*are_wide=*/true));
}

}  // namespace lasius
